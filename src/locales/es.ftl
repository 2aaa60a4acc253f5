### Spanish. Model-written.
### Also English words: has

## Words that the sentences below share

side = { $side ->
    [white] las blancas
   *[black] las negras
}
Side = { $side ->
    [white] Las blancas
   *[black] Las negras
}
piece = { $piece ->
    [pawn] peón
    [knight] caballo
    [bishop] alfil
    [rook] torre
    [queen] dama
   *[king] rey
}
the-piece = { $piece ->
    [rook] la torre
    [queen] la dama
   *[other] el { piece }
}
The-piece = { $piece ->
    [rook] La torre
    [queen] La dama
   *[other] El { piece }
}
no-piece = { $piece ->
    [rook] ninguna torre
    [queen] ninguna dama
   *[other] ningún { piece }
}
other-piece = { $other ->
    [pawn] peón
    [knight] caballo
    [bishop] alfil
    [rook] torre
    [queen] dama
   *[king] rey
}
the-other-piece = { $other ->
    [rook] la torre
    [queen] la dama
   *[other] el { other-piece }
}
wing = { $wing ->
    [kingside] corto
   *[queenside] largo
}
duration = { $count ->
    [one] { $unit ->
        [day] 1 día
        [hour] 1 hora
        [minute] 1 minuto
        [second] 1 segundo
       *[millisecond] 1 milisegundo
    }
   *[other] { $unit ->
        [day] { $count } días
        [hour] { $count } horas
        [minute] { $count } minutos
        [second] { $count } segundos
       *[millisecond] { $count } milisegundos
    }
}
month = { $month ->
    [1] enero
    [2] febrero
    [3] marzo
    [4] abril
    [5] mayo
    [6] junio
    [7] julio
    [8] agosto
    [9] septiembre
    [10] octubre
    [11] noviembre
   *[12] diciembre
}

## Events

created = Se ha creado una nueva partida.
created_with_invitation = Se ha creado una nueva partida, que comenzará cuando se acepte la invitación.
created_with_invitation_for_later = Se ha creado una nueva partida, que comenzará cuando se acepte la invitación, pero no antes del { $day } de { month } de { $year } ({ $hour }:{ $minute } UTC).
created_for_later = Se ha creado una nueva partida, que comenzará el { $day } de { month } de { $year } ({ $hour }:{ $minute } UTC).
joined = { Side } se unen a la partida.
began = Comienza la partida.
began_with_random_colors = Comienza la partida, con los colores asignados al azar.
began_with_lot = Comienza la partida: las blancas han ganado el sorteo y eligen color.
color_chosen = Quien ganó el sorteo elige { side }.
moved = { Side } juegan { $san }.
draw_offered = { Side } ofrecen tablas.
takeback_offered = { Side } piden deshacer una jugada.
takeback_of_both_offered = { Side } piden deshacer la última jugada de cada bando.
adjournment_offered = { Side } proponen aplazar la partida.
offer_declined = { $offer ->
    [draw] { Side } rechazan las tablas.
    [takeback] { Side } no aceptan deshacer la jugada.
   *[adjournment] { Side } rechazan el aplazamiento.
}
claim_rejected = La reclamación de tablas de { side } no es válida.
taken_back = Se deshace la última jugada.
both_taken_back = Se deshace la última jugada de cada bando.
taken_back_by_arbiter = { $plies ->
    [one] El árbitro deshace la última jugada.
   *[other] El árbitro deshace las últimas { $plies } medias jugadas.
}
reopened = El árbitro reabre la partida, que por ahora queda en pausa.
reopened_earlier = { $plies ->
    [one] El árbitro deshace la última jugada y reabre la partida, que por ahora queda en pausa.
   *[other] El árbitro deshace las últimas { $plies } medias jugadas y reabre la partida, que por ahora queda en pausa.
}
touched = { Side } tocan la pieza de { $square }.
adjusted = { Side } componen la pieza de { $square }.
sealing_started = La partida se aplazará cuando el jugador al que le toca haya sellado su jugada.
move_sealed = { Side } sellan su jugada y la partida queda aplazada.
ready_to_resume = { Side } están listas para reanudar la partida.
paused = El árbitro pone la partida en pausa.
resumed = Se reanuda la partida.
leave_started = { Side } se van de vacaciones.
leave_started_until = { Side } se van de vacaciones hasta el { $day } de { month } de { $year } ({ $hour }:{ $minute } UTC).
leave_ended = Terminan las vacaciones de { side }.
leave_added = { Side } reciben { duration } más de vacaciones.
warned = El árbitro amonesta a { side }.
time_added = { Side } reciben { duration } más.
time_removed = { Side } pierden { duration }.
clock_placed_by_arbiter = { $hand ->
    [left] El árbitro coloca el reloj a la izquierda de las blancas.
   *[right] El árbitro coloca el reloj a la derecha de las blancas.
}
clock_placed_by_black = { $hand ->
    [left] Las negras colocan el reloj a la izquierda de las blancas.
   *[right] Las negras colocan el reloj a la derecha de las blancas.
}
outage_credited = { Side } reciben { duration } para compensar una interrupción del servicio.
outage_credited_to_first_move = { Side } reciben { duration } para su primera jugada, como compensación por una interrupción del servicio.
low_time = { $count ->
    [one] A { side } les queda { duration }.
   *[other] A { side } les quedan { duration }.
}
player_renamed = { Side } tienen un nuevo nombre.
player_erased = Se han borrado los datos personales de { side }.

## Outcomes

outcome = { $reason ->
    [checkmate] { Side } ganan por jaque mate.
    [resignation] { Side } ganan por abandono.
    [timeout] { Side } ganan por tiempo.
    [disqualification] { Side } ganan por descalificación del rival.
    [illegal_sealed_move] { Side } ganan porque la jugada sellada es ilegal.
    [stalemate] Tablas por rey ahogado.
    [agreement] Tablas de mutuo acuerdo.
    [threefold_repetition] Tablas por triple repetición.
    [fifty_moves] Tablas por la regla de las cincuenta jugadas.
    [fivefold_repetition] Tablas por quíntuple repetición.
    [seventy_five_moves] Tablas por la regla de las setenta y cinco jugadas.
    [insufficient_material] Tablas: ningún bando tiene material suficiente para dar mate.
    [dead_position] Tablas: ninguna serie de jugadas legales lleva al mate.
    [timeout_no_mate_possible] Tablas: se ha agotado el tiempo, pero el rival no puede dar mate.
    [resignation_no_mate_possible] Tablas: un jugador ha abandonado, pero el rival no puede dar mate.
    [arbiter_decision] { $result ->
        [win] { Side } ganan por decisión del árbitro.
        [draw] Tablas por decisión del árbitro.
        [half_point] { Side } reciben medio punto y su rival ninguno, por decisión del árbitro.
       *[both_lose] Ambos jugadores pierden por decisión del árbitro.
    }
    [recorded] { $result ->
        [win] { Side } ganan, según la planilla.
        [draw] Tablas, según la planilla.
        [half_point] { Side } reciben medio punto y su rival ninguno, según la planilla.
       *[both_lose] Ambos jugadores pierden, según la planilla.
    }
    [aborted] La partida queda anulada.
    [no_show] La partida queda anulada: un jugador no hizo a tiempo su primera jugada.
    [declined] La partida queda anulada: la invitación fue rechazada.
    [expired] La partida queda anulada: la invitación ha caducado.
   *[other] La partida está decidida.
}
outcome_amended = Se modifica el resultado. { outcome }
no_show = La partida queda anulada: { side } no empezaron a jugar a tiempo.
invitation_withdrawn = Se ha retirado la invitación, así que no habrá partida.

## Refusals of any action

game_over = { $result ->
    [unscored] Ya es tarde para eso. { outcome }
   *[other] La partida ha terminado. { outcome }
}
outdated = La partida ha cambiado desde la última vez que la viste.
stale_ply = La partida va por la media jugada { $ply }, y esto era para la media jugada { $expected }.
stale_position = La posición no es aquella para la que se envió esto.
not_while_waiting = Eso no se puede hacer ahora: la partida espera a que se una un jugador.
not_before_start = Eso no se puede hacer ahora: la partida comienza el { $day } de { month } de { $year } ({ $hour }:{ $minute } UTC).
not_while_choosing_color = Eso no se puede hacer ahora: quien ganó el sorteo aún tiene que elegir color.
not_while_active = Eso no se puede hacer ahora: la partida está en juego.
not_while_sealing = Eso no se puede hacer ahora: hay que sellar una jugada.
not_while_adjourned = Eso no se puede hacer ahora: la partida está aplazada.
not_while_paused = Eso no se puede hacer ahora: el árbitro ha puesto la partida en pausa.
not_your_turn = Les toca jugar a { side }.
time_is_up = Se te ha acabado el tiempo. Solo puede contar una jugada hecha a tiempo.
players_only = Eso solo puede hacerlo un jugador.
rulings_by_arbiter_only = Esas decisiones solo las toma el árbitro.
too_many_actions = Ya has hecho 1000 acciones que no son jugadas en esta partida, el máximo permitido.
too_many_notes = Ya llevas 1000 comentarios y otras acciones en esta partida, el máximo permitido. Envía la jugada sin comentario.
notes_too_long = Tus comentarios en esta partida superarían los 64 KiB, el máximo permitido. Vuelve a enviarlo sin comentario.

## Beginning and aborting

seat_taken = Ese puesto ya está ocupado.
seat_against_yourself = No puedes ser tu propio rival.
already_joined = Ya estás en esta partida, que espera a tu rival.
opponent_chooses_color = Tu rival ha ganado el sorteo y elige el color.
only_arbiter_aborts = Con reglas estrictas, solo el árbitro puede anular una partida.
too_late_to_abort = Ambos jugadores han movido ya. Puedes abandonar u ofrecer tablas.
start_out_of_range = Elige para el comienzo un momento futuro, dentro de un año como máximo, por ejemplo { $example }.

## Moving

too_many_plies = Una partida admite 18 000 medias jugadas como máximo.
no_piece_to_touch = No hay ninguna pieza en { $square }.
touch_move = Pieza tocada, pieza jugada. Hay que moverla o capturarla: { $moves }.

## Conditional moves

lines_on_your_turn = Te toca jugar. Las jugadas condicionales se indican mientras esperas.
too_many_lines = Se admiten como máximo { $lines } variantes de { $plies } medias jugadas.
in_line = Variante { $line }, media jugada { $ply }. { $refusal }
line_unpaired = La variante { $line } debe incluir tu respuesta a cada jugada del rival.
any_move_misplaced = En la variante { $line }, el * que vale por cualquier jugada solo puede ser la última del rival.
lines_disagree = La variante { $line } responde a una posición de forma distinta que la variante { $other_line }.
premove_needs_squares = Una jugada anticipada debe indicar las dos casillas, como g1f3, o e1g1 para enrocar.
premove_needs_promotion = Una jugada anticipada debe indicar la pieza en la que corona el peón, como { $uci }.

## Offers and claims

offer_stands = { $offer ->
    [draw] La oferta de tablas sigue en pie.
    [takeback] La petición de deshacer la jugada sigue en pie.
   *[adjournment] La propuesta de aplazamiento sigue en pie.
}
no_offer = { $offer ->
    [draw] Tu rival no tiene ninguna oferta de tablas en pie.
    [takeback] Tu rival no tiene en pie ninguna petición de deshacer una jugada.
   *[adjournment] Tu rival no tiene ninguna propuesta de aplazamiento en pie.
}
draw_too_early = Se pueden ofrecer tablas cuando ambos jugadores hayan movido.
draw_before_move = En esta partida no se pueden ofrecer tablas antes de la jugada { $number }.
draw_offered_in_this_position = Ya has ofrecido tablas en esta posición. Espera a la siguiente jugada.
own_draw_offer_stands = Tu oferta de tablas sigue en pie. Envía la jugada sin otra oferta.
claim_forfeited = Has tocado una pieza, así que no puedes reclamar tablas en esta jugada.
claim_not_valid = No se pueden reclamar esas tablas. { claim-progress }
claim_not_valid_after_move = No se pueden reclamar esas tablas ni ahora ni después de esa jugada. { claim-progress }
claim-progress = La posición se ha dado { $repetitions } de las 3 veces necesarias, y la cuenta sin capturas ni movimientos de peón va por { $plies } de 100 medias jugadas.
no_takebacks = En esta partida no se pueden deshacer jugadas.
nothing_to_take_back = No tienes ninguna jugada que deshacer.
takeback_leaves_no_time = Tras la sanción del árbitro, eso dejaría a un jugador sin tiempo.

## Breaks, leave and the clock

break_out_of_range = Elige para la reanudación un momento futuro, dentro de un año como máximo, por ejemplo { $example }.
already_ready_to_resume = Ya has pedido reanudar la partida. Ahora debe hacerlo tu rival.
leave_out_of_range = Elige para el fin de las vacaciones un momento futuro, dentro de diez años como máximo, por ejemplo { $example }.
already_on_leave = Ya estás de vacaciones.
no_leave = No tienes vacaciones disponibles en esta partida.
not_on_leave = No estás de vacaciones.
no_clock = Esta partida se juega sin reloj.
white_does_not_place_clock = El reloj lo colocan el árbitro o las negras.
clock_already_placed = El árbitro ya ha colocado el reloj.
too_much_time_removed = { Side } solo tienen alrededor de { duration }. Usa una duración menor, como { $example }, o termina la partida declarando el resultado.

## Going back

too_few_plies_played = No se pueden deshacer más medias jugadas de las que se han hecho ({ $plies }).
too_many_plies_undone = El árbitro puede deshacer como máximo 1000 medias jugadas en una partida.
reopening_needs_plies = En esa posición la partida habría terminado. Indica cuántas medias jugadas hay que deshacer para que el juego pueda seguir.
reopening_needs_duration = { Side } han agotado su tiempo. Indica cuánto tiempo debe quedarles.
reopening_with_no_flag_fallen = En esta partida no ha caído ninguna bandera. Reábrela sin indicar una duración y, si hace falta, añade tiempo después.
reopening_of_game_never_begun = Esta partida no llegó a empezar, así que no se puede reabrir.
reopening_of_game_played_elsewhere = Esta partida se jugó en otro lugar, así que aquí no se puede reabrir.
reopening_with_erased_player = Se ha borrado a un jugador de esta partida, así que no se puede reabrir.

## Rematches

rematch_too_early = Se puede ofrecer la revancha cuando termine esta partida.
rematch_not_in_rules = Las reglas de esta partida no te permiten ofrecer la revancha.
rematch_of_game_never_begun = Esta partida no llegó a empezar, así que no tiene revancha.
rematch_of_game_played_elsewhere = Esta partida se jugó en otro lugar, así que aquí no tiene revancha.
rematch_with_erased_player = Se ha borrado a un jugador de esta partida, así que no tiene revancha.
rematch_without_creator = Quien creó esta partida ya no puede crear partidas aquí, así que no tiene revancha.
rematch_not_offered = No se ha ofrecido ninguna revancha.
rematch_already_offered = Ya se ha ofrecido la revancha.
rematch_awaits_opponent = La revancha espera la respuesta de tu rival.
rematch_begun = La revancha ya ha empezado.
rematch_ended = La revancha ya ha terminado.
rematch_deleted = La revancha se ha eliminado.

## Durations and time controls

duration_unreadable = Escribe la duración con un número y una unidad (ms, s, m, h o d), como 90s, 1h30m o 3d.
duration_too_long = Una duración puede ser de diez años (3653d) como máximo.
control_unreadable = Escribe el ritmo de juego como 10m, 5m+3s, 5m delay 3s, 40/90m+30s:30m+30s o 3d/move.
control_without_time = El reloj necesita algo de tiempo, como 1m o 5s+1s. Para jugar sin reloj, no indiques ritmo de juego.
control_with_space = Pon un signo más antes del incremento, como en 5+3, y escribe cada tiempo sin espacios, como en 5m30s.
control_with_too_many_periods = Un ritmo de juego tiene { $max } periodos como máximo, por ejemplo 40/90m:30m.
control_move_count = El número de jugadas de un periodo va de 1 a { $max }, como en 40/90m.
control_colon = Los dos puntos separan periodos, y todos menos el último necesitan un número de jugadas, como en 40/90m:30m. Un tiempo con dos unidades se escribe como 1h30m.
control_misspelt_delay = La d significa días. Para una demora en segundos, escribe { $example }. Un incremento en días necesita delante un tiempo en horas o días.
control_misspelt_period = El signo más añade tiempo tras cada jugada. Escribe { $as_period } para recibir ese tiempo una sola vez para el resto de la partida, o { $as_increment } para un incremento.
control_only_delay = Una demora sin más tiempo equivale a un tiempo fijo por jugada. Escribe { $example }.
control_in_days = Escribe { $each_move } para ese tiempo en cada jugada, o { $whole_game } para toda la partida.
control_per_move_without_unit = El tiempo { $number } no tiene unidad. Escribe { $number }d/move para días o { $number }s/move para segundos.
control_without_unit = El tiempo { $number } no tiene unidad. Escribe { $minutes } para minutos o { $seconds } para segundos.
period_without_unit = El tiempo { $number } no tiene unidad, y { $moves } es el número de jugadas. { $choices ->
    [2] Escribe { $minutes } para minutos o { $seconds } para segundos.
    [3] Escribe { $minutes } para minutos, { $seconds } para segundos o { $days } para días.
   *[4] Escribe { $minutes } para minutos, { $seconds } para segundos, { $hours } para horas o { $days } para días.
}

## Typed moves

unreadable_move = Eso no se entiende como una jugada. Escribe, por ejemplo, e4, { $knight_move }, g1f3, { $promotion } u O-O.
two_moves = Eso parecen dos jugadas. Envía solo la tuya.

ambiguous_pieces = Podría ser { the-piece } de { $from } o { the-other-piece } de { $other_from }. Indica las dos casillas, como en { $uci }.
ambiguous_among_many = Podría ser cualquiera de las piezas de { $squares }. Indica las dos casillas, como en { $uci }.
ambiguous_capture = Podría ser más de una captura con { the-piece } de { $from }. Indica las dos casillas, como en { $uci }.
ambiguous_promotion = La última letra puede referirse a dos piezas. Escribe { $uci } para coronar { piece }, o { $other_uci } para coronar { other-piece }.
ambiguous_castling = Puedes enrocar por ambos flancos. Escribe O-O para el enroque corto u O-O-O para el largo.
promotion_required = Indica si el peón corona dama, torre, alfil o caballo, como en { $example }.

castling_right_lost = No puedes hacer el enroque { wing }: el rey o esa torre ya se han movido, o la torre ya no está.
castling_rights_lost = No puedes enrocar: el rey ya se ha movido, o las dos torres se han movido o ya no están.
castling_never_allowed = No puedes hacer el enroque { wing }: el FEN con el que empezó la partida no daba ese derecho.
castling_never_allowed_either_way = No puedes enrocar por ningún flanco: el FEN con el que empezó la partida no daba ese derecho.
castling_blocked = No puedes hacer el enroque { wing } mientras haya una pieza en medio.
castling_in_check = No puedes enrocar mientras tu rey esté en jaque.
castling_through_check = No puedes hacer el enroque { wing }: tu rey cruzaría una casilla atacada o acabaría en ella.
castling_captures_nothing = El enroque no captura nada, así que no lleva signo de captura.
meant_as_castling = El rey de { $from } no puede ir a { $to }. Para enrocar, escribe O-O u O-O-O.

no_piece_of_yours = No tienes ninguna pieza en { $square }.
no_such_piece = No tienes { no-piece }.
no_such_piece_on_square = No tienes { no-piece } en { $square }.
no_such_piece_on_file = No tienes { no-piece } en la columna { $file }.
no_such_piece_on_rank = No tienes { no-piece } en la fila { $rank }.
opponents_piece = { The-piece } de { $from } es de tu rival.

cannot_reach = { The-piece } de { $from } no puede ir a { $to }.
none_can_reach = { $piece ->
    [pawn] Ninguno de tus peones puede ir a { $to }.
    [knight] Ninguno de tus caballos puede ir a { $to }.
    [bishop] Ninguno de tus alfiles puede ir a { $to }.
    [rook] Ninguna de tus torres puede ir a { $to }.
    [queen] Ninguna de tus damas puede ir a { $to }.
   *[king] Tu rey no puede ir a { $to }.
}
no_promotion = Solo corona un peón que llega a la última fila.
path_blocked = { The-piece } de { $from } no puede llegar a { $to }: { the-other-piece } de { $other_square } está en medio.
pawn_blocked = El peón de { $from } está bloqueado por { the-piece } de { $to }: los peones capturan en diagonal.
own_piece_on_target = { $piece ->
    [rook] En { $to } está tu propia torre.
    [queen] En { $to } está tu propia dama.
   *[other] En { $to } está tu propio { piece }.
}

no_such_capture = No tienes ninguna jugada que haga esa captura.
not_en_passant = Eso no es una captura al paso. Solo la hace un peón, sobre otro que acaba de avanzar dos casillas y está a su lado.
nothing_to_capture = No hay nada que capturar en { $to }.
nothing_for_pawn_to_capture = Un peón solo se mueve en diagonal para capturar, y en { $to } no hay nada que capturar.
no_such_piece_to_capture = No hay { no-piece } que capturar en { $to }.

king_into_check = Tu rey quedaría en jaque en { $to }.
still_in_check = Tu rey está en jaque, y esa jugada no lo saca del jaque.
pinned = { $piece ->
    [rook] La torre de { $from } está clavada: dejaría a tu rey en jaque.
    [queen] La dama de { $from } está clavada: dejaría a tu rey en jaque.
   *[other] El { piece } de { $from } está clavado: dejaría a tu rey en jaque.
}

## FENs

fen_empty = El FEN está vacío.
fen_too_long = El FEN tiene más de { $max } caracteres.
fen_extra_fields = El FEN tiene más de seis campos.
fen_ranks = { $count ->
    [one] El tablero tiene 1 fila y necesita 8, separadas por barras.
   *[other] El tablero tiene { $count } filas y necesita 8, separadas por barras.
}
fen_rank_length = { $count ->
    [one] La fila { $rank } describe 1 casilla y necesita 8.
   *[other] La fila { $rank } describe { $count } casillas y necesita 8.
}
fen_symbol = La fila { $rank } contiene { $quoted }, que no es una pieza (KQRBNP, kqrbnp) ni un número del 1 al 8.
fen_turn = El turno figura como { $quoted } y debe ser w o b.
fen_castling = Los derechos de enroque { $quoted } deben ser - o letras de KQkq, cada una como mucho una vez.
fen_en_passant = El campo de captura al paso { $quoted } debe ser - o una casilla como e3.
fen_halfmove_clock = El contador de medias jugadas es { $quoted } y debe ser un número entero de 0 a { $max }.
fen_move_number = El número de jugada es { $quoted } y debe ser un número entero de 0 a { $max }.
fen_kings = { Side } tienen { $count } reyes y necesitan exactamente uno.
fen_too_many_men = { Side } tienen { $count } piezas y peones, y el máximo es 16.
fen_too_many_pawns = { Side } tienen { $count } peones, y el máximo es 8.
fen_pawn_on_back_rank = El peón de { $square } está en la primera o en la última fila.
fen_kings_touch = Los reyes están uno junto al otro.
fen_waiting_side_in_check = { Side } están en jaque, pero le toca jugar al otro bando.
fen_impossible_check = El rey está en jaque por más de dos piezas, algo que ninguna jugada puede provocar.
fen_stale_castling = { Side } tienen derecho a enrocar, pero el rey o esa torre no están en su casilla inicial.

## Access, limits and fields

no_such_game = Esa partida no existe.
no_rematch = Esta partida no tiene revancha.
not_a_player = No juegas en esta partida.
arbiter_only = Eso solo puede hacerlo el árbitro.
only_for_yourself = Solo puedes actuar en tu propio nombre.
not_open_to_spectators = Esta partida no está abierta a espectadores.
wrong_token = Ese código de acceso no es de esta partida o ha sido revocado.
rematch_token_revoked = Tu código de acceso a la revancha ha sido revocado.
player_key_expired = Esa clave de jugador ha caducado.
player_key_revoked = Esa clave de jugador ha sido revocada.
too_busy = El servicio está demasiado ocupado ahora mismo. Vuelve a intentarlo en un momento.
too_many_games = Sin clave de API se pueden crear { $per_minute } partidas por minuto desde una dirección, incluidas las importadas.
storage_spent = Sin clave de API, una dirección puede guardar { $mebibytes } MiB al día. Las partidas empezadas aún pueden terminarse, sin comentarios.

square_unreadable = Una casilla se escribe como e4.
date_unreadable = Escribe una fecha y una hora con su zona horaria, como 2030-01-31T18:00:00Z.
name_too_long = Un nombre puede tener { $max } caracteres como máximo.
note_too_long = Un comentario puede tener { $max } caracteres como máximo.

## The page: everywhere

page_loading = Cargando…
page_needs_javascript = Esta página necesita JavaScript.
page_failed = La página no ha podido iniciarse. Vuelve a cargarla. Si sigue igual, el navegador es demasiado antiguo: usa Safari 16, Chrome 110, Firefox 121 o uno posterior.
page_no_answer = El servicio no responde. Reintentando…
page_offline = No tienes conexión. Reintentando…
page_unsent = Aún sin enviar. No cierres la página…
page_try_again = No se ha podido completar. Inténtalo de nuevo.
page_cancel = Cancelar
page_copy = Copiar
page_copied = Copiado
page_selected = Seleccionado
page_share = Compartir
page_optional = Opcional
page_your_name = Tu nombre
page_white = Blancas
page_black = Negras
page_player = Jugador
page_untimed = Sin reloj
page_per_move = { $time } por jugada
page_days = { $days }d
page_hours = { $hours }h
page_strict = Reglas estrictas

## The page: starting a game

page_play_a_friend = Juega con un amigo
page_play_a_friend_explanation = Recibirás un enlace para enviar. Nadie necesita una cuenta.
page_time = Tiempo
page_blitz = Relámpago
page_rapid = Rápida
page_classical = Clásica
page_three_days = 3 días
page_a_move = por jugada
page_other_time = Otro
page_time_control = Control de tiempo
page_you_play = Juegas con
page_random = Al azar
page_allow_takebacks = Permitir deshacer jugadas
page_start_game = Empezar la partida
page_by_invitation = Las partidas son por invitación
page_by_invitation_explanation = Para crear una partida aquí hace falta una clave de API. Pide el enlace de tu partida a quien gestiona el servicio.

## The page: the way back to a game

page_your_games = Tus partidas
page_a_game = Una partida de ajedrez
page_against = Contra { $name }
page_move_by = Plazo: { $date }
page_offer_to_answer = Tienes una propuesta pendiente
page_seat_lost = Tu enlace ya no permite jugar
page_own_link = Tu enlace personal
page_save_reason = Un navegador puede olvidar tu sitio. Guarda tu enlace personal para poder volver siempre.
page_save_link = Guardar mi enlace
page_save_heading = Para volver a esta partida
page_save_advice = Guarda este enlace en tus notas o envíatelo. Sirve en cualquier dispositivo. No se lo des a nadie: quien lo tenga juega en tu lugar.
page_saved = Ya lo he guardado
page_later = Más tarde
page_forget = Olvidar
page_ask_forget = ¿Olvidar esta partida en este navegador?
page_forget_warning = Eso no termina la partida ni para el reloj. Solo tu enlace personal puede devolverte el sitio.

## The page: links that lead nowhere

page_go_home = Ir a la página de inicio
page_wrong_link = No hay ninguna partida en este enlace
page_wrong_link_explanation = Puede que esté cortado: pídelo otra vez. Si está completo, la partida se ha eliminado.
page_deleted = Esta partida se ha eliminado
page_deleted_explanation = Quien la organizaba la ha borrado, con todas sus jugadas.
page_hidden = Esta partida no admite espectadores
page_hidden_explanation = Si juegas en ella, abre tu enlace personal. Algunas partidas se abren a todos al terminar.
page_locked = Este enlace no abre la partida
page_locked_explanation = Está dañado o revocado, o es una invitación ya usada. Pide otro a quien te lo envió.
page_link_refused = Este enlace está dañado o revocado, así que solo puedes mirar. Pide otro a quien te lo envió.
page_link_used = Este enlace es una invitación ya usada, o está dañado o revocado, así que solo puedes mirar. Si ya te uniste, abre el enlace que guardaste o el navegador que usaste.

## The page: invitations

page_friend_link = Envía esta invitación a tu amigo. Solo sirve una vez.
page_you_are_invited = Te invitan a jugar
page_own_invitation = Es tu propia invitación. Si te unes tú, tu amigo ya no podrá.
page_open_your_invitation = Estás mirando. Para jugar, abre el enlace que te enviaron, o pídelo.
page_waiting_for_opponent = Esperando a tu rival
page_waiting_for_one = Esperando a un jugador
page_waiting_for_both = Esperando a los dos jugadores
page_begins_at = La partida empieza el { $date }
page_invitation_expires = La invitación caduca el { $date }.
page_first_move_by = Sin primera jugada antes del { $date }, la partida se anula.
page_colors_to_be_drawn = Los colores se sortean al empezar la partida.
page_join = Unirme a la partida
page_decline = Rechazar
page_ask_decline = ¿Rechazar la invitación?
page_withdraw = Retirar
page_ask_withdraw = ¿Retirar la invitación?
page_invitation_withdrawn = La invitación se ha retirado.
page_never_began = No se ha jugado nada y no hay resultado. Para jugar hace falta una nueva invitación.
page_you_won_lot = Has ganado el sorteo
page_lot_winner_chooses = Quien ganó el sorteo está eligiendo color
page_choose_color = Elige tu color.
page_play_white = Jugar con blancas
page_play_black = Jugar con negras

## The page: how the game stands

page_your_move = Te toca
page_white_to_move = Juegan las blancas
page_black_to_move = Juegan las negras
page_in_check = { $text }: ¡jaque!
page_is_adjourned = La partida está aplazada
page_is_paused = La partida está en pausa
page_resumes_by = El juego se reanuda, como tarde, el { $date }.
page_time_is_up = Aún no hay resultado
page_result_unconfirmed = Aquí el reloj ha llegado a cero, pero el servicio aún no ha dicho cómo está la partida.
page_overtaken = La partida cambió antes de que llegara, así que no se ha hecho.
page_arbiter_note = Nota del árbitro: { $note }
page_you_are_arbiter = Tienes el enlace del árbitro. Las decisiones se toman mediante la API.
page_tag_you = tú
page_tag_invited = por unirse
page_tag_on_leave = de vacaciones

## The page: moving

page_move = Jugar
page_move_hint = Jugada, como e4
page_add_note = Añadir una nota a tu próxima jugada
page_note_label = Una nota para tu rival. Los espectadores no la ven.
page_promote_to = Coronar en
page_premove = Anticipar
page_premove_hint = Dos casillas, como g1f3
page_premove_needs_squares = No es tu turno. Una jugada anticipada indica las dos casillas, como g1f3.
page_premove_impossible = No tienes ninguna pieza que pueda ir de { $from } a { $to }.
page_premove_held = Tu jugada anticipada es de { $from } a { $to }.
page_premove_sending = Enviando tu jugada de { $from } a { $to }…
page_premove_cancelling = Cancelando tu jugada anticipada. Hasta que se confirme, aún puede jugarse.
page_cancel_premove = Cancelar la jugada anticipada

## The page: offers, claims and endings

page_offer_draw = Ofrecer tablas
page_you_offered_draw = Has ofrecido tablas.
page_opponent_offers_draw = Tu rival ofrece tablas.
page_title_draw = Oferta de tablas
page_accept_draw = Aceptar tablas
page_decline_draw = Rechazar tablas
page_take_back = Deshacer
page_you_offered_takeback = Has pedido deshacer una jugada.
page_opponent_offers_takeback = Tu rival pide deshacer una jugada.
page_title_takeback = Petición de deshacer
page_accept_takeback = Permitirlo
page_decline_takeback = No permitirlo
page_can_claim_threefold_repetition = Puedes reclamar tablas por triple repetición.
page_can_claim_fifty_moves = Puedes reclamar tablas por la regla de las cincuenta jugadas.
page_ask_claim = ¿Reclamar tablas con { $move }?
page_claim_draw = Reclamar tablas
page_play_on = Mover y seguir jugando
page_resign = Abandonar
page_ask_resign = ¿Abandonar la partida?
page_abort = Anular
page_ask_abort = ¿Anular la partida? No tendrá resultado.
page_new_game = Nueva partida
page_offer_rematch = Ofrecer la revancha
page_opponent_offers_rematch = Te ofrecen la revancha.
page_title_rematch = Oferta de revancha
page_accept_rematch = Aceptar la revancha
page_decline_rematch = Rechazar la revancha
page_rematch_waits = La revancha espera a tu rival.
page_rematch_exists = Esta partida tiene revancha.
page_go_to_rematch = Ir a la revancha
page_rematch_declined = Tu rival ha rechazado la revancha. Para volver a jugar hace falta una partida nueva.
page_rematch_called_off = No habrá revancha. Para volver a jugar hace falta una partida nueva.

## The page: adjournments and leave

page_adjourn = Aplazar
page_ask_adjourn = ¿Proponer un aplazamiento?
page_resume_by = Reanudar como tarde (si lo dejas vacío, en una semana)
page_offer = Proponer
page_you_offered_adjournment = Has propuesto aplazar la partida.
page_opponent_offers_adjournment = Tu rival propone aplazar hasta el { $date }.
page_title_adjournment = Propuesta de aplazamiento
page_accept_adjournment = Aceptar el aplazamiento
page_decline_adjournment = Rechazar el aplazamiento
page_seal_your_move = Sella tu jugada
page_white_seals = Las blancas sellan su jugada
page_black_seals = Las negras sellan su jugada
page_how_to_seal = Hazla como siempre. Tu rival no la verá hasta que se reanude la partida.
page_seal = Sellar
page_ask_seal = ¿Sellar { $move }?
page_seal_is_final = Se jugará al reanudarse la partida y no podrá cambiarse.
page_you_sealed = Has sellado { $move }.
page_resume = Reanudar
page_resume_when_ready = La partida sigue en cuanto ambos lo pidan.
page_resume_at_once = Tu rival ya lo ha pedido, así que la partida sigue en cuanto lo hagas tú.
page_resume_warning = Tu reloj puede ponerse en marcha mientras no estás.
page_you_are_ready = Has pedido reanudar. La partida sigue en cuanto lo pida tu rival.
page_go_on_leave = Tomar vacaciones
page_ask_leave = ¿Tomar vacaciones? Te quedan { $time }.
page_leave_until = Hasta (si lo dejas vacío, hasta que las termines o juegues)
page_end_leave = Terminar las vacaciones
page_white_on_leave = Las blancas están de vacaciones hasta el { $date }.
page_black_on_leave = Las negras están de vacaciones hasta el { $date }.

## The page: the list of moves

page_moves = Jugadas
page_no_moves = Aún no hay jugadas
page_starting_position = Posición inicial
page_previous_move = Jugada anterior
page_next_move = Jugada siguiente
page_latest_move = Última jugada
page_flip = Girar el tablero
page_after_move = Tras { $move }
page_back_to_clock = Volver: tu reloj corre
page_back_to_game = Volver a la partida
page_watch_link = Enlace para espectadores
page_download = Descargar

## The page: for a screen reader

page_board_label = Tablero. Usa las flechas, e Intro para tomar y soltar una pieza.
page_moves_label = Lista de jugadas. Recórrela con las flechas izquierda y derecha.
page_move_label = Jugada { $number }, { $side }: { $move }
page_events = Sucesos
page_clock_of = Reloj: { $name }
page_captured = Ha capturado: { $pieces }
page_square_empty = vacía
page_square_last = última jugada
page_square_check = en jaque
page_square_selected = seleccionada
page_square_target = se puede mover aquí
page_square_premove = jugada anticipada
page_square_touched = tocada
page_pawn = Peón
page_knight = Caballo
page_bishop = Alfil
page_rook = Torre
page_queen = Dama
page_king = Rey
page_white_pawn = peón blanco
page_white_knight = caballo blanco
page_white_bishop = alfil blanco
page_white_rook = torre blanca
page_white_queen = dama blanca
page_white_king = rey blanco
page_black_pawn = peón negro
page_black_knight = caballo negro
page_black_bishop = alfil negro
page_black_rook = torre negra
page_black_queen = dama negra
page_black_king = rey negro
