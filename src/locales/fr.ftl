### French. Model-written. The space before a colon is an ordinary one, since bots post and compare these sentences.
### Also English words: actions date disqualification minute minutes passant plus position service six

## Words that the sentences below share

side = { $side ->
    [white] Blancs
   *[black] Noirs
}
piece = { $piece ->
    [pawn] pion
    [knight] cavalier
    [bishop] fou
    [rook] tour
    [queen] dame
   *[king] roi
}
the-piece = { $piece ->
    [rook] la tour
    [queen] la dame
   *[other] le { piece }
}
The-piece = { $piece ->
    [rook] La tour
    [queen] La dame
   *[other] Le { piece }
}
a-piece = { $piece ->
    [rook] une tour
    [queen] une dame
   *[other] un { piece }
}
other-piece = { $other ->
    [pawn] pion
    [knight] cavalier
    [bishop] fou
    [rook] tour
    [queen] dame
   *[king] roi
}
the-other-piece = { $other ->
    [rook] la tour
    [queen] la dame
   *[other] le { other-piece }
}
another-piece = { $other ->
    [rook] une tour
    [queen] une dame
   *[other] un { other-piece }
}
castling = { $wing ->
    [kingside] petit roque
   *[queenside] grand roque
}
duration = { $count ->
    [one] { $unit ->
        [day] { $count } jour
        [hour] { $count } heure
        [minute] { $count } minute
        [second] { $count } seconde
       *[millisecond] { $count } milliseconde
    }
   *[other] { $unit ->
        [day] { $count } jours
        [hour] { $count } heures
        [minute] { $count } minutes
        [second] { $count } secondes
       *[millisecond] { $count } millisecondes
    }
}
day = { $day ->
    [1] 1er
   *[other] { $day }
}
month = { $month ->
    [1] janvier
    [2] février
    [3] mars
    [4] avril
    [5] mai
    [6] juin
    [7] juillet
    [8] août
    [9] septembre
    [10] octobre
    [11] novembre
   *[12] décembre
}

## Events

created = Une nouvelle partie est créée.
created_with_invitation = Une nouvelle partie est créée et commencera dès que l'invitation sera acceptée.
created_with_invitation_for_later = Une nouvelle partie est créée et commencera une fois l'invitation acceptée, au plus tôt le { day } { month } { $year } à { $hour } h { $minute } UTC.
created_for_later = Une nouvelle partie est créée et commencera le { day } { month } { $year } à { $hour } h { $minute } UTC.
joined = Les { side } rejoignent la partie.
began = La partie commence.
began_with_random_colors = La partie commence, avec des couleurs attribuées au hasard.
began_with_lot = La partie commence : les Blancs ont gagné le tirage au sort et choisissent leur couleur.
color_chosen = Le gagnant du tirage au sort choisit les { side }.
moved = Les { side } jouent { $san }.
draw_offered = Les { side } proposent la nulle.
takeback_offered = Les { side } demandent à reprendre un coup.
takeback_of_both_offered = Les { side } demandent à reprendre le dernier coup de chaque camp.
adjournment_offered = Les { side } proposent d'ajourner la partie.
offer_declined = { $offer ->
    [draw] Les { side } refusent la nulle.
    [takeback] Les { side } refusent la reprise du coup.
   *[adjournment] Les { side } refusent l'ajournement.
}
claim_rejected = La réclamation de nulle des { side } n'est pas fondée.
taken_back = Le dernier coup est repris.
both_taken_back = Le dernier coup de chaque camp est repris.
taken_back_by_arbiter = { $plies ->
    [1] L'arbitre fait reprendre le dernier coup.
   *[other] L'arbitre fait reprendre les { $plies } derniers demi-coups.
}
reopened = L'arbitre rouvre la partie, qui est en pause pour le moment.
reopened_earlier = { $plies ->
    [1] L'arbitre fait reprendre le dernier coup et rouvre la partie, qui est en pause pour le moment.
   *[other] L'arbitre fait reprendre les { $plies } derniers demi-coups et rouvre la partie, qui est en pause pour le moment.
}
touched = Les { side } touchent la pièce en { $square }.
adjusted = Les { side } adoubent la pièce en { $square }.
sealing_started = La partie sera ajournée dès que le joueur au trait aura mis son coup sous enveloppe.
move_sealed = Les { side } mettent leur coup sous enveloppe, et la partie est ajournée.
ready_to_resume = Les { side } sont prêts à reprendre la partie.
paused = L'arbitre met la partie en pause.
resumed = La partie reprend.
leave_started = Les { side } partent en congé.
leave_started_until = Les { side } sont en congé jusqu'au { day } { month } { $year } à { $hour } h { $minute } UTC.
leave_ended = Le congé des { side } prend fin.
leave_added = Les { side } reçoivent { duration } de congé en plus.
warned = L'arbitre donne un avertissement aux { side }.
time_added = Les { side } reçoivent { duration } en plus.
time_removed = Les { side } perdent { duration }.
clock_placed_by_arbiter = { $hand ->
    [left] L'arbitre place la pendule à gauche des Blancs.
   *[right] L'arbitre place la pendule à droite des Blancs.
}
clock_placed_by_black = { $hand ->
    [left] Les Noirs placent la pendule à gauche des Blancs.
   *[right] Les Noirs placent la pendule à droite des Blancs.
}
outage_credited = Les { side } reçoivent { duration } pour compenser une panne du service.
outage_credited_to_first_move = Les { side } reçoivent { duration } pour leur premier coup, afin de compenser une panne du service.
low_time = Il reste { duration } aux { side }.
player_renamed = Les { side } ont un nouveau nom.
player_erased = Les données personnelles des { side } sont effacées.

## Outcomes

outcome = { $reason ->
    [checkmate] Les { side } gagnent par échec et mat.
    [resignation] Les { side } gagnent par abandon.
    [timeout] Les { side } gagnent au temps.
    [disqualification] Les { side } gagnent par disqualification de l'adversaire.
    [illegal_sealed_move] Les { side } gagnent, car le coup sous enveloppe est illégal.
    [stalemate] Partie nulle par pat.
    [agreement] Partie nulle par accord mutuel.
    [threefold_repetition] Partie nulle par triple répétition.
    [fifty_moves] Partie nulle par la règle des cinquante coups.
    [fivefold_repetition] Partie nulle par quintuple répétition.
    [seventy_five_moves] Partie nulle par la règle des soixante-quinze coups.
    [insufficient_material] Partie nulle : aucun camp n'a assez de matériel pour mater.
    [dead_position] Partie nulle : aucune suite de coups légaux ne mène au mat.
    [timeout_no_mate_possible] Partie nulle : le temps est écoulé, mais l'adversaire ne peut pas mater.
    [resignation_no_mate_possible] Partie nulle : un joueur a abandonné, mais l'adversaire ne peut pas mater.
    [arbiter_decision] { $result ->
        [win] Les { side } gagnent sur décision de l'arbitre.
        [draw] Partie nulle sur décision de l'arbitre.
        [half_point] Les { side } obtiennent un demi-point et leur adversaire aucun, sur décision de l'arbitre.
       *[both_lose] Les deux joueurs perdent sur décision de l'arbitre.
    }
    [recorded] { $result ->
        [win] Les { side } gagnent, selon la feuille de partie.
        [draw] Partie nulle, selon la feuille de partie.
        [half_point] Les { side } obtiennent un demi-point et leur adversaire aucun, selon la feuille de partie.
       *[both_lose] Les deux joueurs perdent, selon la feuille de partie.
    }
    [aborted] La partie est annulée.
    [no_show] La partie est annulée : un joueur n'a pas joué son premier coup à temps.
    [declined] La partie est annulée : l'invitation a été refusée.
    [expired] La partie est annulée : l'invitation a expiré.
   *[other] La partie a pris fin.
}
outcome_amended = Le résultat est modifié. { outcome }
no_show = La partie est annulée : les { side } n'ont pas commencé à jouer à temps.
invitation_withdrawn = L'invitation est retirée, la partie n'aura donc pas lieu.

## Refusals of any action

game_over = { $result ->
    [unscored] Il est trop tard. { outcome }
   *[other] La partie est terminée. { outcome }
}
outdated = La partie a changé depuis la dernière fois que vous l'avez vue.
stale_ply = La partie en est au demi-coup { $ply }, alors que ceci était prévu pour le demi-coup { $expected }.
stale_position = La position n'est pas celle pour laquelle ceci était prévu.
not_while_waiting = C'est impossible pour le moment : la partie attend un joueur.
not_before_start = C'est impossible pour le moment : la partie commence le { day } { month } { $year } à { $hour } h { $minute } UTC.
not_while_choosing_color = C'est impossible pour le moment : le gagnant du tirage au sort doit encore choisir sa couleur.
not_while_active = C'est impossible pour le moment : la partie est en cours.
not_while_sealing = C'est impossible pour le moment : un coup doit être mis sous enveloppe.
not_while_adjourned = C'est impossible pour le moment : la partie est ajournée.
not_while_paused = C'est impossible pour le moment : l'arbitre a mis la partie en pause.
not_your_turn = Le trait est aux { side }.
time_is_up = Votre temps est écoulé. Seul un coup joué à temps peut encore compter.
players_only = Seul un joueur peut faire cela.
rulings_by_arbiter_only = Seul l'arbitre rend des décisions.
too_many_actions = Vous avez fait 1 000 actions autres que des coups dans cette partie, soit le maximum autorisé.
too_many_notes = Vous avez atteint la limite de 1 000 commentaires et autres actions dans cette partie. Envoyez le coup sans commentaire.
notes_too_long = Vos commentaires dans cette partie dépasseraient la limite de 64 Kio. Renvoyez cela sans commentaire.

## Beginning and aborting

seat_taken = Cette place est déjà prise.
seat_against_yourself = Vous ne pouvez pas prendre place face à vous-même.
already_joined = Vous participez déjà à cette partie, qui attend votre adversaire.
opponent_chooses_color = Votre adversaire a gagné le tirage au sort et choisit sa couleur.
only_arbiter_aborts = Avec les règles strictes, seul l'arbitre peut annuler une partie.
too_late_to_abort = Les deux joueurs ont déjà joué. Vous pouvez abandonner ou proposer la nulle.
start_out_of_range = Choisissez pour le début un moment à venir, dans un an au plus, par exemple { $example }.

## Moving

too_many_plies = Une partie compte au plus 18 000 demi-coups.
no_piece_to_touch = Il n'y a pas de pièce en { $square }.
touch_move = Pièce touchée, pièce jouée. Il faut la déplacer ou la prendre : { $moves }.

## Conditional moves

lines_on_your_turn = C'est à vous de jouer. Les coups conditionnels se préparent pendant que vous attendez.
too_many_lines = Il peut y avoir au plus { $lines } variantes de { $plies } demi-coups.
in_line = Variante { $line }, demi-coup { $ply }. { $refusal }
line_unpaired = La variante { $line } doit donner votre réponse à chaque coup de l'adversaire.
any_move_misplaced = Dans la variante { $line }, le * qui désigne un coup quelconque ne peut remplacer que le dernier coup de l'adversaire.
lines_disagree = La variante { $line } répond à une position autrement que la variante { $other_line }.
premove_needs_squares = Un coup anticipé doit indiquer les deux cases, comme g1f3, ou e1g1 pour roquer.
premove_needs_promotion = Un coup anticipé doit indiquer la pièce en laquelle le pion est promu, comme { $uci }.

## Offers and claims

offer_stands = { $offer ->
    [draw] La proposition de nulle tient toujours.
    [takeback] La demande de reprise du coup tient toujours.
   *[adjournment] La proposition d'ajournement tient toujours.
}
no_offer = { $offer ->
    [draw] Votre adversaire n'a aucune proposition de nulle en attente.
    [takeback] Votre adversaire n'a aucune demande de reprise de coup en attente.
   *[adjournment] Votre adversaire n'a aucune proposition d'ajournement en attente.
}
draw_too_early = La nulle ne peut être proposée qu'une fois que les deux joueurs ont joué.
draw_before_move = Dans cette partie, la nulle ne peut pas être proposée avant le coup { $number }.
draw_offered_in_this_position = Vous avez déjà proposé la nulle dans cette position. Attendez le prochain coup.
own_draw_offer_stands = Votre proposition de nulle tient toujours. Envoyez le coup sans en faire une autre.
claim_forfeited = Vous avez touché une pièce, vous ne pouvez donc pas réclamer la nulle à ce coup.
claim_not_valid = Cette nulle ne peut pas être réclamée. { claim-progress }
claim_not_valid_after_move = Cette nulle ne peut être réclamée ni maintenant ni après ce coup. { claim-progress }
claim-progress = La position est apparue { $repetitions } fois sur les 3 nécessaires, et le compte des demi-coups sans prise ni coup de pion est de { $plies } sur 100.
no_takebacks = Cette partie se joue sans reprise de coup.
nothing_to_take_back = Vous n'avez aucun coup à reprendre.
takeback_leaves_no_time = Après la pénalité de l'arbitre, un joueur n'aurait alors plus de temps.

## Breaks, leave and the clock

break_out_of_range = Choisissez pour la reprise un moment à venir, dans un an au plus, par exemple { $example }.
already_ready_to_resume = Vous avez déjà demandé à reprendre la partie. Votre adversaire doit maintenant en faire autant.
leave_out_of_range = Choisissez pour la fin du congé un moment à venir, dans dix ans au plus, par exemple { $example }.
already_on_leave = Vous êtes déjà en congé.
no_leave = Vous n'avez pas de congé à prendre dans cette partie.
not_on_leave = Vous n'êtes pas en congé.
no_clock = Cette partie se joue sans pendule.
white_does_not_place_clock = C'est à l'arbitre ou aux Noirs de placer la pendule.
clock_already_placed = L'arbitre a déjà placé la pendule.
too_much_time_removed = Il ne reste qu'environ { duration } aux { side }. Indiquez une durée plus courte, comme { $example }, ou terminez la partie en déclarant son résultat.

## Going back

too_few_plies_played = On ne peut pas reprendre plus de demi-coups qu'il n'en a été joué ({ $plies }).
too_many_plies_undone = L'arbitre peut faire reprendre au plus 1 000 demi-coups dans une partie.
reopening_needs_plies = La partie serait terminée dans cette position. Indiquez combien de demi-coups reprendre pour que le jeu puisse continuer.
reopening_needs_duration = Les { side } ont dépassé leur temps. Indiquez combien de temps il doit leur rester.
reopening_with_no_flag_fallen = Aucun drapeau n'est tombé dans cette partie. Rouvrez-la sans indiquer de durée, puis ajoutez du temps au besoin.
reopening_of_game_never_begun = Cette partie n'a jamais commencé, elle ne peut donc pas être rouverte.
reopening_of_game_played_elsewhere = Cette partie a été jouée ailleurs, elle ne peut donc pas être rouverte ici.
reopening_with_erased_player = Un joueur de cette partie a été effacé, il est donc impossible de la rouvrir.

## Rematches

rematch_too_early = Une revanche ne peut être proposée qu'une fois cette partie terminée.
rematch_not_in_rules = Les règles de cette partie ne vous permettent pas de proposer une revanche.
rematch_of_game_never_begun = Cette partie n'a jamais commencé, elle n'a donc pas de revanche.
rematch_of_game_played_elsewhere = Cette partie a été jouée ailleurs, elle n'a donc pas de revanche ici.
rematch_with_erased_player = Un joueur de cette partie a été effacé, il n'y a donc pas de revanche.
rematch_without_creator = Le créateur de cette partie ne peut plus en créer ici, il n'y a donc pas de revanche.
rematch_not_offered = Aucune revanche n'a été proposée.
rematch_already_offered = Une revanche a déjà été proposée.
rematch_awaits_opponent = La revanche attend la réponse de votre adversaire.
rematch_begun = La revanche a déjà commencé.
rematch_ended = La revanche est déjà terminée.
rematch_deleted = La revanche a été supprimée.

## Durations and time controls

duration_unreadable = Écrivez une durée avec un nombre et une unité (ms, s, m, h ou d), comme 90s, 1h30m ou 3d.
duration_too_long = Une durée est de dix ans (3653d) au plus.
control_unreadable = Écrivez la cadence sous la forme 10m, 5m+3s, 5m delay 3s, 40/90m+30s:30m+30s ou 3d/move.
control_without_time = Il faut du temps à la pendule, comme 1m ou 5s+1s. Pour jouer sans pendule, n'indiquez pas de cadence.
control_with_space = Mettez un signe plus devant l'incrément, comme dans 5+3, et écrivez chaque temps sans espace, comme dans 5m30s.
control_with_too_many_periods = Une cadence compte au plus { $max } périodes, par exemple 40/90m:30m.
control_move_count = Le nombre de coups d'une période va de 1 à { $max }, comme dans 40/90m.
control_colon = Un deux-points sépare les périodes, et toutes sauf la dernière ont un nombre de coups, comme dans 40/90m:30m. Un temps en deux unités s'écrit comme 1h30m.
control_misspelt_delay = La lettre d désigne des jours. Pour un délai en secondes, écrivez { $example }. Un ajout en jours doit suivre un temps en heures ou en jours.
control_misspelt_period = Un signe plus ajoute du temps après chaque coup. Écrivez { $as_period } pour recevoir ce temps une seule fois pour le reste de la partie, ou { $as_increment } pour un incrément.
control_only_delay = Un délai sans autre temps revient à un temps fixe par coup. Écrivez { $example }.
control_in_days = Écrivez { $each_move } pour ce temps à chaque coup, ou { $whole_game } pour toute la partie.
control_per_move_without_unit = Le temps { $number } n'a pas d'unité. Écrivez { $number }d/move pour des jours ou { $number }s/move pour des secondes.
control_without_unit = Le temps { $number } n'a pas d'unité. Écrivez { $minutes } pour des minutes ou { $seconds } pour des secondes.
period_without_unit = Le temps { $number } n'a pas d'unité, et { $moves } est le nombre de coups. { $choices ->
    [2] Écrivez { $minutes } pour des minutes ou { $seconds } pour des secondes.
    [3] Écrivez { $minutes } pour des minutes, { $seconds } pour des secondes ou { $days } pour des jours.
   *[4] Écrivez { $minutes } pour des minutes, { $seconds } pour des secondes, { $hours } pour des heures ou { $days } pour des jours.
}

## Typed moves

unreadable_move = Cela ne se lit pas comme un coup. Écrivez par exemple e4, { $knight_move }, g1f3, { $promotion } ou O-O.
two_moves = Cela se lit comme deux coups. N'envoyez que le vôtre.

ambiguous_pieces = Cela peut désigner { the-piece } en { $from } ou { the-other-piece } en { $other_from }. Indiquez les deux cases, comme dans { $uci }.
ambiguous_among_many = Cela peut désigner n'importe laquelle des pièces en { $squares }. Indiquez les deux cases, comme dans { $uci }.
ambiguous_capture = Cela peut désigner plusieurs prises par { the-piece } en { $from }. Indiquez les deux cases, comme dans { $uci }.
ambiguous_promotion = La dernière lettre peut désigner deux pièces. Écrivez { $uci } pour { a-piece }, ou { $other_uci } pour { another-piece }.
ambiguous_castling = Vous pouvez roquer des deux côtés. Écrivez O-O pour le petit roque, ou O-O-O pour le grand roque.
promotion_required = Précisez si le pion est promu en dame, en tour, en fou ou en cavalier, comme dans { $example }.

castling_right_lost = Vous ne pouvez pas faire le { castling } : le roi ou cette tour a déjà bougé, ou la tour a été prise.
castling_rights_lost = Vous ne pouvez pas roquer : le roi a déjà bougé, ou chaque tour a bougé ou a été prise.
castling_never_allowed = Vous ne pouvez pas faire le { castling } : la FEN de départ de cette partie ne donnait pas ce droit.
castling_never_allowed_either_way = Vous ne pouvez roquer d'aucun côté : la FEN de départ de cette partie ne donnait pas ce droit.
castling_blocked = Vous ne pouvez pas faire le { castling } tant qu'une pièce barre le passage.
castling_in_check = Vous ne pouvez pas roquer tant que votre roi est en échec.
castling_through_check = Vous ne pouvez pas faire le { castling } : votre roi traverserait une case attaquée ou s'y arrêterait.
castling_captures_nothing = Le roque ne prend rien, il s'écrit donc sans signe de prise.
meant_as_castling = Le roi en { $from } ne peut pas aller en { $to }. Pour roquer, écrivez O-O ou O-O-O.

no_piece_of_yours = Vous n'avez pas de pièce en { $square }.
no_such_piece = Vous n'avez pas de { piece }.
no_such_piece_on_square = Vous n'avez pas de { piece } en { $square }.
no_such_piece_on_file = Vous n'avez pas de { piece } sur la colonne { $file }.
no_such_piece_on_rank = Vous n'avez pas de { piece } sur la rangée { $rank }.
opponents_piece = { The-piece } en { $from } appartient à votre adversaire.

cannot_reach = { The-piece } en { $from } ne peut pas aller en { $to }.
none_can_reach = { $piece ->
    [pawn] Aucun de vos pions ne peut aller en { $to }.
    [knight] Aucun de vos cavaliers ne peut aller en { $to }.
    [bishop] Aucun de vos fous ne peut aller en { $to }.
    [rook] Aucune de vos tours ne peut aller en { $to }.
    [queen] Aucune de vos dames ne peut aller en { $to }.
   *[king] Votre roi ne peut pas aller en { $to }.
}
no_promotion = Seul un pion qui atteint la dernière rangée est promu.
path_blocked = { The-piece } en { $from } ne peut pas atteindre { $to } : { the-other-piece } en { $other_square } barre le passage.
pawn_blocked = Le pion en { $from } est bloqué par { the-piece } en { $to } : les pions prennent en diagonale.
own_piece_on_target = Votre propre { piece } se trouve en { $to }.

no_such_capture = Aucun de vos coups ne fait cette prise.
not_en_passant = Ce n'est pas une prise en passant. Seul un pion peut la faire, sur un pion qui vient d'avancer de deux cases et se trouve à côté de lui.
nothing_to_capture = Il n'y a rien à prendre en { $to }.
nothing_for_pawn_to_capture = Un pion ne se déplace en diagonale que pour prendre, et il n'y a rien à prendre en { $to }.
no_such_piece_to_capture = Il n'y a pas de { piece } à prendre en { $to }.

king_into_check = Votre roi serait en échec en { $to }.
still_in_check = Votre roi est en échec, et ce coup ne pare pas l'échec.
pinned = { $piece ->
    [rook] La tour en { $from } est clouée sur votre roi.
    [queen] La dame en { $from } est clouée sur votre roi.
   *[other] Le { piece } en { $from } est cloué sur votre roi.
}

## FENs

fen_empty = La FEN est vide.
fen_too_long = La FEN dépasse { $max } caractères.
fen_extra_fields = La FEN compte plus de six champs.
fen_ranks = { $count ->
    [one] L'échiquier a { $count } rangée et il en faut 8, séparées par des barres obliques.
   *[other] L'échiquier a { $count } rangées et il en faut 8, séparées par des barres obliques.
}
fen_rank_length = { $count ->
    [one] La rangée { $rank } décrit { $count } case et il en faut 8.
   *[other] La rangée { $rank } décrit { $count } cases et il en faut 8.
}
fen_symbol = La rangée { $rank } contient { $quoted }, qui n'est ni une pièce (KQRBNP, kqrbnp) ni un nombre de 1 à 8.
fen_turn = Le trait est noté { $quoted } et doit être w ou b.
fen_castling = Les droits de roque { $quoted } doivent être - ou des lettres parmi KQkq, chacune au plus une fois.
fen_en_passant = Le champ de prise en passant { $quoted } doit être - ou une case comme e3.
fen_halfmove_clock = Le compteur de demi-coups vaut { $quoted } et doit être un nombre entier de 0 à { $max }.
fen_move_number = Le numéro du coup vaut { $quoted } et doit être un nombre entier de 0 à { $max }.
fen_kings = { $count ->
    [one] Les { side } ont { $count } roi et il en faut exactement un.
   *[other] Les { side } ont { $count } rois et il en faut exactement un.
}
fen_too_many_men = Les { side } ont { $count } pièces et pions, et le maximum est de 16.
fen_too_many_pawns = Les { side } ont { $count } pions, et le maximum est de 8.
fen_pawn_on_back_rank = Le pion en { $square } se trouve sur la première ou la dernière rangée.
fen_kings_touch = Les rois sont côte à côte.
fen_waiting_side_in_check = Les { side } sont en échec, mais le trait est à l'autre camp.
fen_impossible_check = Le roi est mis en échec par plus de deux pièces, ce qu'aucun coup ne peut produire.
fen_stale_castling = Les { side } ont un droit de roque, mais le roi ou cette tour n'est pas sur sa case de départ.

## Access, limits and fields

no_such_game = Cette partie n'existe pas.
no_rematch = Cette partie n'a pas de revanche.
not_a_player = Vous ne jouez pas dans cette partie.
arbiter_only = Seul l'arbitre peut faire cela.
only_for_yourself = Vous ne pouvez agir qu'en votre nom.
not_open_to_spectators = Cette partie n'est pas ouverte aux spectateurs.
wrong_token = Ce code d'accès n'est pas celui de cette partie, ou il a été révoqué.
rematch_token_revoked = Votre code d'accès à la revanche a été révoqué.
player_key_expired = Cette clé de joueur a expiré.
player_key_revoked = Cette clé de joueur a été révoquée.
too_busy = Le service est trop chargé pour le moment. Réessayez dans un instant.
too_many_games = Sans clé d'API, une adresse peut créer { $per_minute } parties par minute, parties importées comprises.
storage_spent = Sans clé d'API, une adresse peut stocker { $mebibytes } Mio par jour. Les parties commencées peuvent encore être terminées, sans commentaires.

square_unreadable = Une case s'écrit sous la forme e4.
date_unreadable = Écrivez une date et une heure avec le fuseau horaire, comme 2030-01-31T18:00:00Z.
name_too_long = Un nom peut compter au plus { $max } caractères.
note_too_long = Un commentaire peut compter au plus { $max } caractères.

## The page: everywhere

page_loading = Chargement…
page_needs_javascript = Cette page a besoin de JavaScript.
page_failed = La page n'a pas pu démarrer. Rechargez-la. Si cela ne suffit pas, ce navigateur est trop ancien : utilisez Safari 16, Chrome 110, Firefox 121 ou plus récent.
page_no_answer = Le service ne répond pas. Nouvel essai…
page_offline = Vous êtes hors ligne. Nouvel essai…
page_unsent = Envoi en attente. Gardez la page ouverte…
page_try_again = Cela n'a pas abouti. Réessayez.
page_cancel = Retour
page_copy = Copier
page_copied = Copié
page_selected = Sélectionné
page_share = Partager
page_optional = Facultatif
page_your_name = Votre nom
page_white = Blancs
page_black = Noirs
page_player = Joueur
page_untimed = Sans pendule
page_per_move = { $time } par coup
page_days = { $days }j
page_hours = { $hours }h
page_strict = Règles strictes

## The page: starting a game

page_play_a_friend = Jouer avec un ami
page_play_a_friend_explanation = Vous recevez un lien à envoyer. Personne n'a besoin de compte.
page_time = Cadence
page_blitz = Blitz
page_rapid = Rapide
page_classical = Classique
page_three_days = 3 jours
page_a_move = par coup
page_other_time = Autre
page_time_control = Autre cadence
page_you_play = Vous jouez avec
page_random = Au hasard
page_allow_takebacks = Permettre de reprendre un coup
page_start_game = Lancer la partie
page_by_invitation = Les parties sont sur invitation
page_by_invitation_explanation = Il faut une clé d'API pour créer une partie ici. Demandez le lien de votre partie au responsable du service.

## The page: the way back to a game

page_your_games = Vos parties
page_a_game = Une partie d'échecs
page_against = Contre { $name }
page_move_by = À jouer avant le { $date }
page_offer_to_answer = Une proposition attend votre réponse
page_seat_lost = Votre lien ne permet plus de jouer
page_own_link = Votre lien personnel
page_save_reason = Un navigateur peut oublier votre place. Enregistrez votre lien personnel pour toujours pouvoir revenir.
page_save_link = Enregistrer mon lien
page_save_heading = Pour revenir à cette partie
page_save_advice = Gardez ce lien dans vos notes, ou envoyez-le-vous. Il marche sur tout appareil. Ne le donnez à personne : qui le possède joue à votre place.
page_saved = C'est enregistré
page_later = Plus tard
page_forget = Oublier
page_ask_forget = Oublier cette partie dans ce navigateur ?
page_forget_warning = Cela ne termine pas la partie et n'arrête pas la pendule. Seul votre lien personnel peut vous rendre votre place.

## The page: links that lead nowhere

page_go_home = Aller à la page d'accueil
page_wrong_link = Il n'y a pas de partie à ce lien
page_wrong_link_explanation = Il est peut-être tronqué : redemandez-le. S'il est complet, la partie a été supprimée.
page_deleted = Cette partie a été supprimée
page_deleted_explanation = Son organisateur l'a retirée, avec tous ses coups.
page_hidden = Cette partie est fermée aux spectateurs
page_hidden_explanation = Si vous y jouez, ouvrez votre lien personnel. Certaines parties s'ouvrent à tous une fois terminées.
page_locked = Ce lien n'ouvre pas la partie
page_locked_explanation = Il est abîmé ou révoqué, ou c'est une invitation déjà utilisée. Demandez-en un autre à son expéditeur.
page_link_refused = Ce lien est abîmé ou révoqué, vous êtes donc spectateur. Demandez-en un autre à son expéditeur.
page_link_used = Ce lien est une invitation déjà utilisée, ou il est abîmé ou révoqué, vous êtes donc spectateur. Si vous avez rejoint la partie, ouvrez le lien enregistré, ou le navigateur utilisé alors.

## The page: invitations

page_friend_link = Envoyez cette invitation à votre ami. Elle ne sert qu'une fois.
page_you_are_invited = On vous invite à jouer
page_own_invitation = C'est votre propre invitation. Si vous l'acceptez, votre ami ne le pourra plus.
page_open_your_invitation = Vous êtes spectateur. Pour jouer, ouvrez le lien que vous avez reçu, ou demandez-le.
page_waiting_for_opponent = En attente de votre adversaire
page_waiting_for_one = En attente d'un joueur
page_waiting_for_both = En attente des deux joueurs
page_begins_at = La partie commence le { $date }
page_invitation_expires = L'invitation expire le { $date }.
page_first_move_by = Sans premier coup avant le { $date }, la partie est annulée.
page_colors_to_be_drawn = Les couleurs seront tirées au sort au début de la partie.
page_join = Rejoindre la partie
page_decline = Refuser
page_ask_decline = Refuser l'invitation ?
page_withdraw = Retirer
page_ask_withdraw = Retirer l'invitation ?
page_invitation_withdrawn = L'invitation a été retirée.
page_never_began = Rien n'a été joué, et il n'y a pas de résultat. Pour jouer, il faut une nouvelle invitation.
page_you_won_lot = Vous avez gagné le tirage au sort
page_lot_winner_chooses = Le gagnant du tirage choisit sa couleur
page_choose_color = Choisissez votre couleur.
page_play_white = Prendre les Blancs
page_play_black = Prendre les Noirs

## The page: how the game stands

page_your_move = À vous de jouer
page_white_to_move = Trait aux Blancs
page_black_to_move = Trait aux Noirs
page_in_check = { $text } : échec !
page_is_adjourned = La partie est ajournée
page_is_paused = La partie est en pause
page_resumes_by = Le jeu reprend au plus tard le { $date }.
page_time_is_up = Pas encore de résultat
page_result_unconfirmed = Ici la pendule est à zéro, mais le service n'a pas encore dit où en est la partie.
page_overtaken = La partie a changé entre-temps, cela n'a donc pas été fait.
page_arbiter_note = Remarque de l'arbitre : { $note }
page_you_are_arbiter = Vous avez le lien de l'arbitre. Les décisions passent par l'API.
page_tag_you = vous
page_tag_invited = invité
page_tag_on_leave = en congé

## The page: moving

page_move = Jouer
page_move_hint = Un coup, comme e4
page_add_note = Joindre un mot à votre prochain coup
page_note_label = Un mot pour votre adversaire. Les spectateurs ne le voient pas.
page_promote_to = Promouvoir en
page_premove = Anticiper
page_premove_hint = Deux cases, comme g1f3
page_premove_needs_squares = Ce n'est pas à vous de jouer. Un coup anticipé indique les deux cases, comme g1f3.
page_premove_impossible = Vous n'avez aucune pièce qui puisse aller de { $from } en { $to }.
page_premove_held = Votre coup anticipé va de { $from } en { $to }.
page_premove_sending = Envoi de votre coup de { $from } en { $to }…
page_premove_cancelling = Annulation de votre coup anticipé. D'ici là, il peut encore être joué.
page_cancel_premove = Annuler le coup anticipé

## The page: offers, claims and endings

page_offer_draw = Proposer la nulle
page_you_offered_draw = Vous avez proposé la nulle.
page_opponent_offers_draw = Votre adversaire propose la nulle.
page_title_draw = Nulle proposée
page_accept_draw = Accepter la nulle
page_decline_draw = Refuser la nulle
page_take_back = Reprendre un coup
page_you_offered_takeback = Vous avez demandé à reprendre un coup.
page_opponent_offers_takeback = Votre adversaire veut reprendre un coup.
page_title_takeback = Reprise de coup demandée
page_accept_takeback = Autoriser
page_decline_takeback = Ne pas autoriser
page_can_claim_threefold_repetition = Vous pouvez réclamer la nulle par triple répétition.
page_can_claim_fifty_moves = Vous pouvez réclamer la nulle par la règle des cinquante coups.
page_ask_claim = Réclamer la nulle avec { $move } ?
page_claim_draw = Réclamer la nulle
page_play_on = Jouer et continuer
page_resign = Abandonner
page_ask_resign = Abandonner la partie ?
page_abort = Annuler la partie
page_ask_abort = Annuler la partie ? Elle n'aura pas de résultat.
page_new_game = Nouvelle partie
page_offer_rematch = Proposer une revanche
page_opponent_offers_rematch = On vous propose une revanche.
page_title_rematch = Revanche proposée
page_accept_rematch = Accepter la revanche
page_decline_rematch = Refuser la revanche
page_rematch_waits = La revanche attend votre adversaire.
page_rematch_exists = Cette partie a une revanche.
page_go_to_rematch = Aller à la revanche
page_rematch_declined = Votre adversaire a refusé la revanche. Pour rejouer, il faut une nouvelle partie.
page_rematch_called_off = Il n'y aura pas de revanche. Pour rejouer, il faut une nouvelle partie.

## The page: adjournments and leave

page_adjourn = Ajourner
page_ask_adjourn = Proposer d'ajourner ?
page_resume_by = Reprise au plus tard (dans une semaine si rien n'est indiqué)
page_offer = Proposer
page_you_offered_adjournment = Vous avez proposé d'ajourner.
page_opponent_offers_adjournment = Votre adversaire propose d'ajourner jusqu'au { $date }.
page_title_adjournment = Ajournement proposé
page_accept_adjournment = Accepter d'ajourner
page_decline_adjournment = Refuser d'ajourner
page_seal_your_move = Mettez votre coup sous enveloppe
page_white_seals = Les Blancs mettent leur coup sous enveloppe
page_black_seals = Les Noirs mettent leur coup sous enveloppe
page_how_to_seal = Jouez-le comme d'habitude. Votre adversaire ne le verra qu'à la reprise.
page_seal = Sceller
page_ask_seal = Mettre { $move } sous enveloppe ?
page_seal_is_final = Il sera joué à la reprise, et ne pourra pas être changé.
page_you_sealed = Votre coup sous enveloppe est { $move }.
page_resume = Reprendre la partie
page_resume_when_ready = La partie reprend dès que vous êtes prêts tous les deux.
page_resume_at_once = Votre adversaire est prêt : la partie reprend dès que vous l'êtes.
page_resume_warning = Votre pendule peut alors démarrer en votre absence.
page_you_are_ready = Vous avez demandé la reprise. Elle aura lieu dès que votre adversaire sera prêt.
page_go_on_leave = Prendre un congé
page_ask_leave = Prendre un congé ? Il vous reste { $time }.
page_leave_until = Jusqu'au (si rien n'est indiqué, jusqu'à votre retour ou votre prochain coup)
page_end_leave = Terminer le congé
page_white_on_leave = Les Blancs sont en congé jusqu'au { $date }.
page_black_on_leave = Les Noirs sont en congé jusqu'au { $date }.

## The page: the list of moves

page_moves = Coups
page_no_moves = Aucun coup pour l'instant
page_starting_position = Position de départ
page_previous_move = Coup précédent
page_next_move = Coup suivant
page_latest_move = Dernier coup
page_flip = Retourner l'échiquier
page_after_move = Après { $move }
page_back_to_clock = Retour : votre temps court
page_back_to_game = Retour à la partie
page_watch_link = Lien pour les spectateurs
page_download = Télécharger

## The page: for a screen reader

page_board_label = Échiquier. Utilisez les flèches, et Entrée pour prendre et poser une pièce.
page_moves_label = Liste des coups. Parcourez-la avec les flèches gauche et droite.
page_move_label = Coup { $number }, { $side } : { $move }
page_events = Événements
page_clock_of = Pendule : { $name }
page_captured = A pris : { $pieces }
page_square_empty = vide
page_square_last = dernier coup
page_square_check = en échec
page_square_selected = sélectionnée
page_square_target = destination possible
page_square_premove = coup anticipé
page_square_touched = touchée
page_pawn = Pion
page_knight = Cavalier
page_bishop = Fou
page_rook = Tour
page_queen = Dame
page_king = Roi
page_white_pawn = pion blanc
page_white_knight = cavalier blanc
page_white_bishop = fou blanc
page_white_rook = tour blanche
page_white_queen = dame blanche
page_white_king = roi blanc
page_black_pawn = pion noir
page_black_knight = cavalier noir
page_black_bishop = fou noir
page_black_rook = tour noire
page_black_queen = dame noire
page_black_king = roi noir
