### German. Model-written.
### Also English words: april august minute name november passant plus rest september stand was

## Words that the sentences below share

side = { $side ->
    [white] Weiß
   *[black] Schwarz
}
pieces = { $piece ->
    [pawn] Bauern
    [knight] Springer
    [bishop] Läufer
    [rook] Türme
    [queen] Damen
   *[king] Könige
}
the-piece = { $piece ->
    [pawn] der Bauer
    [knight] der Springer
    [bishop] der Läufer
    [rook] der Turm
    [queen] die Dame
   *[king] der König
}
The-piece = { $piece ->
    [pawn] Der Bauer
    [knight] Der Springer
    [bishop] Der Läufer
    [rook] Der Turm
    [queen] Die Dame
   *[king] Der König
}
the-piece-dative = { $piece ->
    [pawn] dem Bauern
    [knight] dem Springer
    [bishop] dem Läufer
    [rook] dem Turm
    [queen] der Dame
   *[king] dem König
}
a-piece-accusative = { $piece ->
    [pawn] einen Bauern
    [knight] einen Springer
    [bishop] einen Läufer
    [rook] einen Turm
    [queen] eine Dame
   *[king] einen König
}
no-piece-accusative = { $piece ->
    [pawn] keinen Bauern
    [knight] keinen Springer
    [bishop] keinen Läufer
    [rook] keinen Turm
    [queen] keine Dame
   *[king] keinen König
}
your-own-piece = { $piece ->
    [pawn] dein eigener Bauer
    [knight] dein eigener Springer
    [bishop] dein eigener Läufer
    [rook] dein eigener Turm
    [queen] deine eigene Dame
   *[king] dein eigener König
}
the-other-piece = { $other ->
    [pawn] der Bauer
    [knight] der Springer
    [bishop] der Läufer
    [rook] der Turm
    [queen] die Dame
   *[king] der König
}
another-piece-accusative = { $other ->
    [pawn] einen Bauern
    [knight] einen Springer
    [bishop] einen Läufer
    [rook] einen Turm
    [queen] eine Dame
   *[king] einen König
}
wing = { $wing ->
    [kingside] kurz
   *[queenside] lang
}
duration = { $count ->
    [one] { $unit ->
        [day] 1 Tag
        [hour] 1 Stunde
        [minute] 1 Minute
        [second] 1 Sekunde
       *[millisecond] 1 Millisekunde
    }
   *[other] { $unit ->
        [day] { $count } Tage
        [hour] { $count } Stunden
        [minute] { $count } Minuten
        [second] { $count } Sekunden
       *[millisecond] { $count } Millisekunden
    }
}
month = { $month ->
    [1] Januar
    [2] Februar
    [3] März
    [4] April
    [5] Mai
    [6] Juni
    [7] Juli
    [8] August
    [9] September
    [10] Oktober
    [11] November
   *[12] Dezember
}

## Events

created = Eine neue Partie ist angelegt.
created_with_invitation = Eine neue Partie ist angelegt und beginnt, sobald die Einladung angenommen ist.
created_with_invitation_for_later = Eine neue Partie ist angelegt und beginnt, sobald die Einladung angenommen ist, frühestens aber am { $day }. { month } { $year } um { $hour }:{ $minute } Uhr UTC.
created_for_later = Eine neue Partie ist angelegt und beginnt am { $day }. { month } { $year } um { $hour }:{ $minute } Uhr UTC.
joined = { side } tritt der Partie bei.
began = Die Partie beginnt.
began_with_random_colors = Die Partie beginnt mit zufällig verteilten Farben.
began_with_lot = Die Partie beginnt: Weiß hat die Auslosung gewonnen und wählt die Farbe.
color_chosen = Der Gewinner der Auslosung wählt { side }.
moved = { side } zieht { $san }.
draw_offered = { side } bietet Remis an.
takeback_offered = { side } bittet darum, einen Zug zurücknehmen zu dürfen.
takeback_of_both_offered = { side } bittet darum, den letzten Zug beider Seiten zurückzunehmen.
adjournment_offered = { side } schlägt eine Hängepartie vor.
offer_declined = { $offer ->
    [draw] { side } lehnt das Remisangebot ab.
    [takeback] { side } lehnt die Zugrücknahme ab.
   *[adjournment] { side } lehnt die Hängepartie ab.
}
claim_rejected = Die Remisreklamation von { side } ist unberechtigt.
taken_back = Der letzte Zug wird zurückgenommen.
both_taken_back = Der letzte Zug beider Seiten wird zurückgenommen.
taken_back_by_arbiter = { $plies ->
    [one] Der Schiedsrichter nimmt den letzten Zug zurück.
   *[other] Der Schiedsrichter nimmt die letzten { $plies } Halbzüge zurück.
}
reopened = Der Schiedsrichter nimmt die Partie wieder auf. Vorerst ist sie unterbrochen.
reopened_earlier = { $plies ->
    [one] Der Schiedsrichter nimmt die Partie wieder auf und lässt den letzten Zug zurücknehmen. Vorerst ist sie unterbrochen.
   *[other] Der Schiedsrichter nimmt die Partie wieder auf und lässt die letzten { $plies } Halbzüge zurücknehmen. Vorerst ist sie unterbrochen.
}
touched = { side } berührt die Figur auf { $square }.
adjusted = { side } rückt die Figur auf { $square } zurecht.
sealing_started = Die Partie wird vertagt, sobald der Spieler am Zug seinen Zug abgegeben hat.
move_sealed = { side } gibt einen Zug ab, und die Partie wird vertagt.
ready_to_resume = { side } ist bereit weiterzuspielen.
paused = Der Schiedsrichter unterbricht die Partie.
resumed = Die Partie wird fortgesetzt.
leave_started = { side } nimmt Urlaub.
leave_started_until = { side } nimmt Urlaub bis zum { $day }. { month } { $year } um { $hour }:{ $minute } Uhr UTC.
leave_ended = Der Urlaub von { side } endet.
leave_added = { side } erhält { duration } zusätzlichen Urlaub.
warned = Der Schiedsrichter verwarnt { side }.
time_added = { side } erhält { duration } zusätzliche Bedenkzeit.
time_removed = { side } verliert { duration } Bedenkzeit.
clock_placed_by_arbiter = { $hand ->
    [left] Der Schiedsrichter stellt die Uhr links von Weiß auf.
   *[right] Der Schiedsrichter stellt die Uhr rechts von Weiß auf.
}
clock_placed_by_black = { $hand ->
    [left] Schwarz stellt die Uhr links von Weiß auf.
   *[right] Schwarz stellt die Uhr rechts von Weiß auf.
}
outage_credited = { side } erhält { duration } als Ausgleich für einen Ausfall des Dienstes.
outage_credited_to_first_move = { side } erhält { duration } für den ersten Zug als Ausgleich für einen Ausfall des Dienstes.
low_time = { side } hat noch { duration }.
player_renamed = { side } hat einen neuen Namen.
player_erased = Die persönlichen Daten von { side } sind gelöscht.

## Outcomes

outcome = { $reason ->
    [checkmate] { side } gewinnt durch Schachmatt.
    [resignation] { $side ->
        [white] Schwarz gibt auf, und Weiß gewinnt.
       *[black] Weiß gibt auf, und Schwarz gewinnt.
    }
    [timeout] { side } gewinnt durch Zeitüberschreitung des Gegners.
    [disqualification] { side } gewinnt durch Disqualifikation des Gegners.
    [illegal_sealed_move] { side } gewinnt, da der Abgabezug regelwidrig ist.
    [stalemate] Remis durch Patt.
    [agreement] Remis durch Einigung.
    [threefold_repetition] Remis durch dreimalige Stellungswiederholung.
    [fifty_moves] Remis nach der 50-Züge-Regel.
    [fivefold_repetition] Remis durch fünfmalige Stellungswiederholung.
    [seventy_five_moves] Remis nach der 75-Züge-Regel.
    [insufficient_material] Remis: Keine Seite hat genug Material zum Mattsetzen.
    [dead_position] Remis: Keine Folge regelgemäßer Züge führt zum Matt.
    [timeout_no_mate_possible] Remis: Die Zeit ist abgelaufen, aber der Gegner kann nicht mattsetzen.
    [resignation_no_mate_possible] Remis: Ein Spieler hat aufgegeben, aber der Gegner kann nicht mattsetzen.
    [arbiter_decision] { $result ->
        [win] { side } gewinnt durch Entscheidung des Schiedsrichters.
        [draw] Remis durch Entscheidung des Schiedsrichters.
        [half_point] { side } erhält durch Entscheidung des Schiedsrichters einen halben Punkt, der Gegner keinen.
       *[both_lose] Beide Spieler verlieren durch Entscheidung des Schiedsrichters.
    }
    [recorded] { $result ->
        [win] { side } gewinnt laut Notation.
        [draw] Remis laut Notation.
        [half_point] { side } erhält laut Notation einen halben Punkt, der Gegner keinen.
       *[both_lose] Beide Spieler verlieren laut Notation.
    }
    [aborted] Die Partie ist annulliert.
    [no_show] Die Partie ist annulliert: Ein Spieler hat seinen ersten Zug nicht rechtzeitig gemacht.
    [declined] Die Partie ist annulliert: Die Einladung wurde abgelehnt.
    [expired] Die Partie ist annulliert: Die Einladung ist abgelaufen.
   *[other] Die Partie ist entschieden.
}
outcome_amended = Das Ergebnis wird geändert: { outcome }
no_show = Die Partie ist annulliert: { side } hat nicht rechtzeitig zu spielen begonnen.
invitation_withdrawn = Die Einladung ist zurückgezogen, die Partie findet also nicht statt.

## Refusals of any action

game_over = { $result ->
    [unscored] Dafür ist es zu spät. { outcome }
   *[other] Die Partie ist beendet. { outcome }
}
outdated = Die Partie hat sich geändert, seit du sie zuletzt gesehen hast.
stale_ply = Die Partie steht bei Halbzug { $ply }, dies war aber für Halbzug { $expected } gedacht.
stale_position = Auf dem Brett steht eine andere Stellung als die, für die das gedacht war.
not_while_waiting = Das geht jetzt nicht: Die Partie wartet noch auf einen Spieler.
not_before_start = Das geht jetzt nicht: Die Partie beginnt am { $day }. { month } { $year } um { $hour }:{ $minute } Uhr UTC.
not_while_choosing_color = Das geht jetzt nicht: Der Gewinner der Auslosung muss erst die Farbe wählen.
not_while_active = Das geht jetzt nicht: Die Partie läuft.
not_while_sealing = Das geht jetzt nicht: Erst muss ein Zug abgegeben werden.
not_while_adjourned = Das geht jetzt nicht: Die Partie ist vertagt.
not_while_paused = Das geht jetzt nicht: Der Schiedsrichter hat die Partie unterbrochen.
not_your_turn = { side } ist am Zug.
time_is_up = Deine Zeit ist abgelaufen. Nur ein rechtzeitig gemachter Zug kann noch zählen.
players_only = Das darf nur ein Spieler.
rulings_by_arbiter_only = Entscheidungen trifft nur der Schiedsrichter.
too_many_actions = Du hast in dieser Partie schon 1.000 Aktionen außer Zügen ausgeführt. Mehr sind nicht erlaubt.
too_many_notes = Du hast in dieser Partie die Grenze von 1.000 Kommentaren und anderen Aktionen erreicht. Sende den Zug ohne Kommentar.
notes_too_long = Deine Kommentare in dieser Partie würden die Grenze von 64 KiB überschreiten. Sende das noch einmal ohne Kommentar.

## Beginning and aborting

seat_taken = Dieser Platz ist schon besetzt.
seat_against_yourself = Du kannst nicht gegen dich selbst antreten.
already_joined = Du nimmst an dieser Partie schon teil. Sie wartet auf deinen Gegner.
opponent_chooses_color = Dein Gegner hat die Auslosung gewonnen und wählt die Farbe.
only_arbiter_aborts = Bei strengen Regeln kann nur der Schiedsrichter eine Partie annullieren.
too_late_to_abort = Beide Spieler haben schon gezogen. Gib stattdessen auf oder biete Remis an.
start_out_of_range = Wähle einen Beginn, der in der Zukunft und innerhalb eines Jahres liegt, etwa { $example }.

## Moving

too_many_plies = Eine Partie kann höchstens 18.000 Halbzüge haben.
no_piece_to_touch = Auf { $square } steht keine Figur.
touch_move = Berührt, geführt. Die berührte Figur muss gezogen oder geschlagen werden: { $moves }.

## Conditional moves

lines_on_your_turn = Du bist am Zug. Eventualzüge gibst du an, während du wartest.
too_many_lines = Erlaubt sind höchstens { $lines } Varianten mit je { $plies } Halbzügen.
in_line = Variante { $line }, Halbzug { $ply }: { $refusal }
line_unpaired = Variante { $line } muss zu jedem Zug des Gegners deine Antwort enthalten.
any_move_misplaced = In Variante { $line } darf der * für einen beliebigen Zug nur für den letzten Zug des Gegners stehen.
lines_disagree = Variante { $line } antwortet in einer Stellung anders als Variante { $other_line }.
premove_needs_squares = Ein Vorauszug muss beide Felder nennen, etwa g1f3 oder für die Rochade e1g1.
premove_needs_promotion = Ein Vorauszug muss die Figur nennen, in die der Bauer umgewandelt wird, etwa { $uci }.

## Offers and claims

offer_stands = { $offer ->
    [draw] Das Remisangebot steht noch.
    [takeback] Die Bitte um Zugrücknahme ist noch offen.
   *[adjournment] Der Vorschlag einer Hängepartie ist noch offen.
}
no_offer = { $offer ->
    [draw] Es liegt kein Remisangebot deines Gegners vor.
    [takeback] Es liegt keine Bitte deines Gegners um Zugrücknahme vor.
   *[adjournment] Es liegt kein Vorschlag deines Gegners für eine Hängepartie vor.
}
draw_too_early = Remis kann erst angeboten werden, wenn beide Spieler gezogen haben.
draw_before_move = In dieser Partie darf vor Zug { $number } kein Remis angeboten werden.
draw_offered_in_this_position = Du hast in dieser Stellung schon Remis angeboten. Warte den nächsten Zug ab.
own_draw_offer_stands = Dein Remisangebot steht noch. Sende den Zug ohne ein weiteres.
claim_forfeited = Du hast eine Figur berührt und kannst in diesem Zug kein Remis reklamieren.
claim_not_valid = Dieses Remis kann nicht reklamiert werden. { claim-progress }
claim_not_valid_after_move = Dieses Remis kann weder jetzt noch nach diesem Zug reklamiert werden. { claim-progress }
claim-progress = Die Stellung stand { $repetitions }-mal auf dem Brett (nötig: 3-mal), und ohne Schlagen oder Bauernzug sind es bisher { $plies } von 100 Halbzügen.
no_takebacks = Diese Partie wird ohne Zugrücknahmen gespielt.
nothing_to_take_back = Du hast keinen Zug, den du zurücknehmen könntest.
takeback_leaves_no_time = Nach der Strafe des Schiedsrichters bliebe einem Spieler dann keine Zeit mehr.

## Breaks, leave and the clock

break_out_of_range = Wähle für die Fortsetzung einen Zeitpunkt, der in der Zukunft und innerhalb eines Jahres liegt, etwa { $example }.
already_ready_to_resume = Du hast schon um Fortsetzung gebeten. Jetzt muss dein Gegner das auch tun.
leave_out_of_range = Wähle ein Urlaubsende, das in der Zukunft und innerhalb von zehn Jahren liegt, etwa { $example }.
already_on_leave = Du bist schon im Urlaub.
no_leave = Du hast in dieser Partie keinen Urlaub zur Verfügung.
not_on_leave = Du bist nicht im Urlaub.
no_clock = Diese Partie wird ohne Uhr gespielt.
white_does_not_place_clock = Die Uhr stellt der Schiedsrichter oder Schwarz auf.
clock_already_placed = Der Schiedsrichter hat die Uhr schon aufgestellt.
too_much_time_removed = { side } hat nur noch ungefähr { duration }. Wähle eine kürzere Dauer, etwa { $example }, oder beende die Partie, indem du das Ergebnis festlegst.

## Going back

too_few_plies_played = Es lassen sich nicht mehr Halbzüge zurücknehmen, als gespielt wurden ({ $plies }).
too_many_plies_undone = Der Schiedsrichter darf in einer Partie höchstens 1.000 Halbzüge zurücknehmen.
reopening_needs_plies = In dieser Stellung wäre die Partie zu Ende. Gib an, wie viele Halbzüge zurückzunehmen sind, damit weitergespielt werden kann.
reopening_needs_duration = { side } hat die Zeit überschritten. Gib an, wie viel Bedenkzeit diesem Spieler bleiben soll.
reopening_with_no_flag_fallen = In dieser Partie hat niemand die Zeit überschritten. Nimm sie ohne Zeitangabe wieder auf und schreibe danach bei Bedarf Zeit gut.
reopening_of_game_never_begun = Diese Partie hat nie begonnen, daher kann sie nicht wieder aufgenommen werden.
reopening_of_game_played_elsewhere = Diese Partie wurde anderswo gespielt, daher kann sie hier nicht wieder aufgenommen werden.
reopening_with_erased_player = Ein Spieler dieser Partie wurde gelöscht, daher kann sie nicht wieder aufgenommen werden.

## Rematches

rematch_too_early = Eine Revanche kann erst nach dem Ende dieser Partie angeboten werden.
rematch_not_in_rules = Die Regeln dieser Partie erlauben dir nicht, eine Revanche anzubieten.
rematch_of_game_never_begun = Diese Partie hat nie begonnen, daher gibt es keine Revanche.
rematch_of_game_played_elsewhere = Diese Partie wurde anderswo gespielt, daher gibt es hier keine Revanche.
rematch_with_erased_player = Ein Spieler dieser Partie wurde gelöscht, daher gibt es keine Revanche.
rematch_without_creator = Wer diese Partie angelegt hat, darf hier keine Partien mehr anlegen, daher gibt es keine Revanche.
rematch_not_offered = Es wurde keine Revanche angeboten.
rematch_already_offered = Es wurde schon eine Revanche angeboten.
rematch_awaits_opponent = Die Revanche wartet auf die Antwort deines Gegners.
rematch_begun = Die Revanche hat schon begonnen.
rematch_ended = Die Revanche ist schon beendet.
rematch_deleted = Die Revanche wurde gelöscht.

## Durations and time controls

duration_unreadable = Schreibe eine Dauer als Zahl mit Einheit (ms, s, m, h oder d), etwa 90s, 1h30m oder 3d.
duration_too_long = Eine Dauer beträgt höchstens zehn Jahre (3653d).
control_unreadable = Schreibe die Bedenkzeit wie 10m, 5m+3s, 5m delay 3s, 40/90m+30s:30m+30s oder 3d/move.
control_without_time = Auf der Uhr muss Zeit sein, etwa 1m oder 5s+1s. Für eine Partie ohne Uhr gib keine Bedenkzeit an.
control_with_space = Setze ein Plus vor das Inkrement, wie in 5+3, und schreibe jede Zeitangabe ohne Leerzeichen, wie in 5m30s.
control_with_too_many_periods = Eine Bedenkzeit hat höchstens { $max } Perioden, etwa 40/90m:30m.
control_move_count = Die Zügezahl einer Periode liegt zwischen 1 und { $max }, wie in 40/90m.
control_colon = Ein Doppelpunkt trennt Perioden, und jede außer der letzten braucht eine Zügezahl, wie in 40/90m:30m. Eine Zeit mit zwei Einheiten schreibt man wie 1h30m.
control_misspelt_delay = Ein d steht für Tage. Für eine Verzögerung in Sekunden schreibe { $example }. Ein Zuschlag von Tagen braucht davor eine Zeit in Stunden oder Tagen.
control_misspelt_period = Ein Plus gibt nach jedem Zug Zeit dazu. Schreibe { $as_period }, wenn es diese Zeit einmal für den Rest der Partie geben soll, oder { $as_increment } für ein Inkrement.
control_only_delay = Eine Verzögerung ohne weitere Zeit ist eine feste Zeit pro Zug. Schreibe { $example }.
control_in_days = Schreibe { $each_move } für diese Zeit pro Zug oder { $whole_game } für die ganze Partie.
control_per_move_without_unit = Die Zeit { $number } hat keine Einheit. Schreibe { $number }d/move für Tage oder { $number }s/move für Sekunden.
control_without_unit = Die Zeit { $number } hat keine Einheit. Schreibe { $minutes } für Minuten oder { $seconds } für Sekunden.
period_without_unit = Die Zeit { $number } hat keine Einheit, und { $moves } ist die Zahl der Züge. { $choices ->
    [2] Schreibe { $minutes } für Minuten oder { $seconds } für Sekunden.
    [3] Schreibe { $minutes } für Minuten, { $seconds } für Sekunden oder { $days } für Tage.
   *[4] Schreibe { $minutes } für Minuten, { $seconds } für Sekunden, { $hours } für Stunden oder { $days } für Tage.
}

## Typed moves

unreadable_move = Das lässt sich nicht als Zug lesen. Schreibe zum Beispiel e4, { $knight_move }, g1f3, { $promotion } oder O-O.
two_moves = Das liest sich wie zwei Züge. Sende nur deinen eigenen.

ambiguous_pieces = Gemeint sein könnte { the-piece } auf { $from } oder { the-other-piece } auf { $other_from }. Gib beide Felder an, etwa { $uci }.
ambiguous_among_many = Gemeint sein könnte jede der Figuren auf { $squares }. Gib beide Felder an, etwa { $uci }.
ambiguous_capture = Gemeint sein könnte mehr als ein Schlagzug mit { the-piece-dative } auf { $from }. Gib beide Felder an, etwa { $uci }.
ambiguous_promotion = Der letzte Buchstabe kann für zwei Figuren stehen. Schreibe { $uci } für { a-piece-accusative } oder { $other_uci } für { another-piece-accusative }.
ambiguous_castling = Du kannst nach beiden Seiten rochieren. Schreibe O-O für die kurze oder O-O-O für die lange Rochade.
promotion_required = Gib an, ob der Bauer in Dame, Turm, Läufer oder Springer umgewandelt wird, etwa { $example }.

castling_right_lost = Du kannst nicht { wing } rochieren: Der König oder dieser Turm hat schon gezogen, oder der Turm ist geschlagen.
castling_rights_lost = Du kannst nicht rochieren: Der König hat schon gezogen, oder beide Türme sind gezogen oder geschlagen worden.
castling_never_allowed = Du kannst nicht { wing } rochieren: Die FEN, mit der die Partie begann, gab dieses Recht nicht.
castling_never_allowed_either_way = Du kannst nach keiner Seite rochieren: Die FEN, mit der die Partie begann, gab dieses Recht nicht.
castling_blocked = Du kannst nicht { wing } rochieren, solange eine Figur im Weg steht.
castling_in_check = Du kannst nicht rochieren, solange dein König im Schach steht.
castling_through_check = Du kannst nicht { wing } rochieren: Dein König müsste ein angegriffenes Feld überqueren oder betreten.
castling_captures_nothing = Die Rochade schlägt nichts und wird daher ohne Schlagzeichen geschrieben.
meant_as_castling = Der König auf { $from } kann nicht nach { $to } ziehen. Für die Rochade schreibe O-O oder O-O-O.

no_piece_of_yours = Du hast keine Figur auf { $square }.
no_such_piece = Du hast { no-piece-accusative }.
no_such_piece_on_square = Du hast { no-piece-accusative } auf { $square }.
no_such_piece_on_file = Du hast { no-piece-accusative } auf der { $file }-Linie.
no_such_piece_on_rank = Du hast { no-piece-accusative } auf der { $rank }. Reihe.
opponents_piece = { The-piece } auf { $from } gehört deinem Gegner.

cannot_reach = { The-piece } auf { $from } kann nicht nach { $to } ziehen.
none_can_reach = { $piece ->
    [queen] Keine deiner Damen kann nach { $to } ziehen.
   *[other] Keiner deiner { pieces } kann nach { $to } ziehen.
}
no_promotion = Nur ein Bauer, der die letzte Reihe erreicht, wird umgewandelt.
path_blocked = { The-piece } auf { $from } kommt nicht nach { $to }, weil { the-other-piece } auf { $other_square } im Weg steht.
pawn_blocked = Der Bauer auf { $from } wird von { the-piece-dative } auf { $to } blockiert: Bauern schlagen diagonal.
own_piece_on_target = Auf { $to } steht { your-own-piece }.

no_such_capture = Du hast keinen Zug, der so schlägt.
not_en_passant = Das ist kein Schlagen en passant. So schlägt nur ein Bauer einen anderen, der gerade zwei Felder vorgerückt ist und neben ihm steht.
nothing_to_capture = Auf { $to } gibt es nichts zu schlagen.
nothing_for_pawn_to_capture = Ein Bauer zieht nur zum Schlagen diagonal, und auf { $to } gibt es nichts zu schlagen.
no_such_piece_to_capture = Auf { $to } gibt es { no-piece-accusative } zu schlagen.

king_into_check = Dein König stünde auf { $to } im Schach.
still_in_check = Dein König steht im Schach, und dieser Zug wehrt es nicht ab.
pinned = { The-piece } auf { $from } ist an deinen König gefesselt.

## FENs

fen_empty = Die FEN ist leer.
fen_too_long = Die FEN ist länger als { $max } Zeichen.
fen_extra_fields = Die FEN hat mehr als sechs Teile.
fen_ranks = { $count ->
    [one] Das Brett hat 1 Reihe und braucht 8, getrennt durch Schrägstriche.
   *[other] Das Brett hat { $count } Reihen und braucht 8, getrennt durch Schrägstriche.
}
fen_rank_length = { $count ->
    [one] Reihe { $rank } beschreibt 1 Feld und braucht 8.
   *[other] Reihe { $rank } beschreibt { $count } Felder und braucht 8.
}
fen_symbol = Reihe { $rank } enthält { $quoted }. Das ist weder eine Figur (KQRBNP, kqrbnp) noch eine Zahl von 1 bis 8.
fen_turn = Die Seite am Zug ist mit { $quoted } angegeben und muss w oder b sein.
fen_castling = Die Rochaderechte { $quoted } müssen - oder Buchstaben aus KQkq sein, jeder höchstens einmal.
fen_en_passant = Das En-passant-Feld { $quoted } muss - oder ein Feld wie e3 sein.
fen_halfmove_clock = Der Halbzugzähler ist { $quoted } und muss eine ganze Zahl von 0 bis { $max } sein.
fen_move_number = Die Zugnummer ist { $quoted } und muss eine ganze Zahl von 0 bis { $max } sein.
fen_kings = { side } hat { $count } Könige und braucht genau einen.
fen_too_many_men = { side } hat { $count } Steine, und mehr als 16 sind nicht möglich.
fen_too_many_pawns = { side } hat { $count } Bauern, und mehr als 8 sind nicht möglich.
fen_pawn_on_back_rank = Der Bauer auf { $square } steht auf der ersten oder letzten Reihe.
fen_kings_touch = Die Könige stehen nebeneinander.
fen_waiting_side_in_check = { side } steht im Schach, aber die andere Seite ist am Zug.
fen_impossible_check = Mehr als zwei Figuren bieten dem König Schach, was kein Zug bewirken kann.
fen_stale_castling = { side } hat ein Rochaderecht, aber der König oder der Turm steht nicht auf seinem Ausgangsfeld.

## Access, limits and fields

no_such_game = Diese Partie gibt es nicht.
no_rematch = Zu dieser Partie gibt es keine Revanche.
not_a_player = Du spielst in dieser Partie nicht mit.
arbiter_only = Das darf nur der Schiedsrichter.
only_for_yourself = Du kannst nur für dich selbst handeln.
not_open_to_spectators = Diese Partie ist für Zuschauer nicht zugänglich.
wrong_token = Dieser Zugangscode gehört nicht zu dieser Partie oder wurde widerrufen.
rematch_token_revoked = Dein Zugangscode für die Revanche wurde widerrufen.
player_key_expired = Dieser Spielerschlüssel ist abgelaufen.
player_key_revoked = Dieser Spielerschlüssel wurde widerrufen.
too_busy = Der Dienst ist dafür gerade zu stark ausgelastet. Versuche es gleich noch einmal.
too_many_games = Ohne API-Schlüssel können von einer Adresse { $per_minute } Partien pro Minute angelegt werden, importierte eingeschlossen.
storage_spent = Ohne API-Schlüssel darf eine Adresse { $mebibytes } MiB pro Tag speichern. Begonnene Partien können ohne Kommentare zu Ende gespielt werden.

square_unreadable = Ein Feld schreibt man wie e4.
date_unreadable = Schreibe Datum und Uhrzeit mit Zeitzone, etwa 2030-01-31T18:00:00Z.
name_too_long = Ein Name darf höchstens { $max } Zeichen haben.
note_too_long = Ein Kommentar darf höchstens { $max } Zeichen haben.

## The page: everywhere

page_loading = Wird geladen…
page_needs_javascript = Diese Seite braucht JavaScript.
page_failed = Die Seite konnte nicht starten. Lade sie neu. Hilft das nicht, ist der Browser zu alt: Nimm Safari 16, Chrome 110, Firefox 121 oder neuer.
page_no_answer = Der Dienst antwortet nicht. Neuer Versuch…
page_offline = Keine Verbindung. Neuer Versuch…
page_unsent = Noch nicht gesendet. Lass die Seite offen…
page_try_again = Das hat nicht geklappt. Versuch es noch einmal.
page_cancel = Abbrechen
page_copy = Kopieren
page_copied = Kopiert
page_selected = Markiert
page_share = Teilen
page_optional = Optional
page_your_name = Dein Name
page_white = Weiß
page_black = Schwarz
page_player = Spieler
page_untimed = Ohne Uhr
page_per_move = { $time } pro Zug
page_days = { $days }T
page_hours = { $hours }h
page_strict = Strenge Regeln

## The page: starting a game

page_play_a_friend = Mit Freunden spielen
page_play_a_friend_explanation = Du bekommst einen Link zum Verschicken. Niemand braucht ein Konto.
page_time = Bedenkzeit
page_blitz = Blitz
page_rapid = Schnell
page_classical = Klassisch
page_three_days = 3 Tage
page_a_move = pro Zug
page_other_time = Andere
page_time_control = Eigene Bedenkzeit
page_you_play = Du spielst
page_random = Zufall
page_allow_takebacks = Zugrücknahme erlauben
page_start_game = Partie starten
page_by_invitation = Gespielt wird auf Einladung
page_by_invitation_explanation = Wer hier eine Partie anlegen will, braucht einen API-Schlüssel. Bitte den Betreiber um einen Link zu deiner Partie.

## The page: the way back to a game

page_your_games = Deine Partien
page_a_game = Eine Schachpartie
page_against = Gegen { $name }
page_move_by = Ziehe bis { $date }
page_offer_to_answer = Ein Angebot wartet auf deine Antwort
page_seat_lost = Mit deinem Link kannst du nicht mehr spielen
page_own_link = Dein eigener Link
page_save_reason = Ein Browser kann deinen Platz vergessen. Speichere deinen eigenen Link, damit du immer zurückkommst.
page_save_link = Meinen Link speichern
page_save_heading = Dein Weg zurück zur Partie
page_save_advice = Speichere den Link in deinen Notizen oder schick ihn dir selbst. Er gilt auf jedem Gerät. Gib ihn nicht weiter: Wer ihn hat, spielt an deiner Stelle.
page_saved = Ist gespeichert
page_later = Später
page_forget = Vergessen
page_ask_forget = Soll dieser Browser die Partie vergessen?
page_forget_warning = Das beendet die Partie nicht und hält keine Uhr an. Nur dein eigener Link bringt dich an deinen Platz zurück.

## The page: links that lead nowhere

page_go_home = Zur Startseite
page_wrong_link = Unter diesem Link gibt es keine Partie
page_wrong_link_explanation = Vielleicht fehlt ein Stück: Lass ihn dir noch einmal schicken. Ist er vollständig, wurde die Partie gelöscht.
page_deleted = Diese Partie wurde gelöscht
page_deleted_explanation = Der Veranstalter hat sie mit allen Zügen entfernt.
page_hidden = Diese Partie ist für Zuschauer gesperrt
page_hidden_explanation = Wenn du mitspielst, öffne deinen eigenen Link. Manche Partien werden nach dem Ende für alle sichtbar.
page_locked = Dieser Link öffnet die Partie nicht
page_locked_explanation = Er ist beschädigt, widerrufen oder eine schon benutzte Einladung. Bitte den Absender um einen neuen.
page_link_refused = Dieser Link ist beschädigt oder widerrufen, daher schaust du nur zu. Bitte den Absender um einen neuen.
page_link_used = Dieser Link ist eine benutzte Einladung, beschädigt oder widerrufen, daher schaust du nur zu. Bist du beigetreten, öffne deinen gespeicherten Link oder den Browser, in dem du beigetreten bist.

## The page: invitations

page_friend_link = Verschicke diese Einladung. Sie gilt nur einmal.
page_you_are_invited = Du bist zu einer Partie eingeladen
page_own_invitation = Das ist deine eigene Einladung. Trittst du bei, kann es sonst niemand mehr.
page_open_your_invitation = Du schaust zu. Zum Spielen öffne den Link, den du bekommen hast, oder bitte darum.
page_waiting_for_opponent = Warten auf deinen Gegner
page_waiting_for_one = Warten auf einen Spieler
page_waiting_for_both = Warten auf beide Spieler
page_begins_at = Die Partie beginnt am { $date }
page_invitation_expires = Die Einladung läuft am { $date } ab.
page_first_move_by = Ohne ersten Zug bis { $date } wird die Partie annulliert.
page_colors_to_be_drawn = Die Farben werden zu Beginn der Partie ausgelost.
page_join = Mitspielen
page_decline = Ablehnen
page_ask_decline = Einladung ablehnen?
page_withdraw = Zurückziehen
page_ask_withdraw = Einladung zurückziehen?
page_invitation_withdrawn = Die Einladung wurde zurückgezogen.
page_never_began = Es wurde nicht gespielt, und es gibt kein Ergebnis. Zum Spielen braucht es eine neue Einladung.
page_you_won_lot = Du hast die Auslosung gewonnen
page_lot_winner_chooses = Der Gewinner der Auslosung wählt die Farbe
page_choose_color = Wähle deine Farbe.
page_play_white = Weiß spielen
page_play_black = Schwarz spielen

## The page: how the game stands

page_your_move = Du bist am Zug
page_white_to_move = Weiß ist am Zug
page_black_to_move = Schwarz ist am Zug
page_in_check = { $text }: Schach!
page_is_adjourned = Die Partie ist vertagt
page_is_paused = Die Partie ist unterbrochen
page_resumes_by = Spätestens am { $date } geht es weiter.
page_time_is_up = Noch kein Ergebnis
page_result_unconfirmed = Die Uhr hier ist abgelaufen, aber der Dienst hat den Stand der Partie noch nicht gemeldet.
page_overtaken = Die Partie hat sich inzwischen geändert, daher wurde das nicht ausgeführt.
page_arbiter_note = Anmerkung des Schiedsrichters: { $note }
page_you_are_arbiter = Du hast den Link des Schiedsrichters. Entscheidungen laufen über die API.
page_tag_you = du
page_tag_invited = eingeladen
page_tag_on_leave = im Urlaub

## The page: moving

page_move = Ziehen
page_move_hint = Zug eingeben, etwa e4
page_add_note = Dem nächsten Zug eine Notiz beifügen
page_note_label = Eine Notiz für deinen Gegner. Zuschauer sehen sie nicht.
page_promote_to = Umwandeln in
page_premove = Vorauszug
page_premove_hint = Zwei Felder, etwa g1f3
page_premove_needs_squares = Du bist nicht am Zug. Ein Vorauszug nennt beide Felder, etwa g1f3.
page_premove_impossible = Du hast keine Figur, die von { $from } nach { $to } ziehen könnte.
page_premove_held = Dein Vorauszug ist { $from } nach { $to }.
page_premove_sending = Vorauszug { $from } nach { $to } wird gesendet…
page_premove_cancelling = Dein Vorauszug wird gelöscht. Bis das ankommt, kann er noch gespielt werden.
page_cancel_premove = Vorauszug löschen

## The page: offers, claims and endings

page_offer_draw = Remis anbieten
page_you_offered_draw = Du hast Remis angeboten.
page_opponent_offers_draw = Dein Gegner bietet Remis an.
page_title_draw = Remisangebot
page_accept_draw = Remis annehmen
page_decline_draw = Remis ablehnen
page_take_back = Zurücknehmen
page_you_offered_takeback = Du hast um eine Zugrücknahme gebeten.
page_opponent_offers_takeback = Dein Gegner möchte einen Zug zurücknehmen.
page_title_takeback = Bitte um Zugrücknahme
page_accept_takeback = Rücknahme erlauben
page_decline_takeback = Rücknahme ablehnen
page_can_claim_threefold_repetition = Du kannst Remis wegen dreimaliger Wiederholung beanspruchen.
page_can_claim_fifty_moves = Du kannst Remis nach der 50-Züge-Regel beanspruchen.
page_ask_claim = Mit { $move } Remis beanspruchen?
page_claim_draw = Remis beanspruchen
page_play_on = Ziehen und weiterspielen
page_resign = Aufgeben
page_ask_resign = Partie aufgeben?
page_abort = Annullieren
page_ask_abort = Partie annullieren? Sie bleibt ohne Ergebnis.
page_new_game = Neue Partie
page_offer_rematch = Revanche anbieten
page_opponent_offers_rematch = Dir wird eine Revanche angeboten.
page_title_rematch = Revanche angeboten
page_accept_rematch = Revanche annehmen
page_decline_rematch = Revanche ablehnen
page_rematch_waits = Die Revanche wartet auf deinen Gegner.
page_rematch_exists = Zu dieser Partie gibt es eine Revanche.
page_go_to_rematch = Zur Revanche
page_rematch_declined = Dein Gegner hat die Revanche abgelehnt. Zum Weiterspielen braucht es eine neue Partie.
page_rematch_called_off = Es gibt keine Revanche. Zum Weiterspielen braucht es eine neue Partie.

## The page: adjournments and leave

page_adjourn = Vertagen
page_ask_adjourn = Eine Hängepartie vorschlagen?
page_resume_by = Spätestens weiter am (ohne Angabe in einer Woche)
page_offer = Vorschlagen
page_you_offered_adjournment = Du hast eine Hängepartie vorgeschlagen.
page_opponent_offers_adjournment = Dein Gegner möchte bis { $date } vertagen.
page_title_adjournment = Hängepartie vorgeschlagen
page_accept_adjournment = Vertagung annehmen
page_decline_adjournment = Vertagung ablehnen
page_seal_your_move = Gib deinen Zug ab
page_white_seals = Weiß gibt einen Zug ab
page_black_seals = Schwarz gibt einen Zug ab
page_how_to_seal = Ziehe wie gewohnt. Dein Gegner sieht den Zug erst, wenn es weitergeht.
page_seal = Abgeben
page_ask_seal = { $move } abgeben?
page_seal_is_final = Der Zug wird gespielt, wenn es weitergeht, und lässt sich nicht mehr ändern.
page_you_sealed = Dein Abgabezug ist { $move }.
page_resume = Weiterspielen
page_resume_when_ready = Es geht weiter, sobald ihr beide bereit seid.
page_resume_at_once = Dein Gegner ist bereit. Es geht weiter, sobald du es auch bist.
page_resume_warning = Deine Uhr kann dann anlaufen, während du weg bist.
page_you_are_ready = Du bist bereit. Es geht weiter, sobald dein Gegner es auch ist.
page_go_on_leave = Urlaub nehmen
page_ask_leave = Urlaub nehmen? Du hast noch { $time }.
page_leave_until = Bis (ohne Angabe, bis du ihn beendest oder ziehst)
page_end_leave = Urlaub beenden
page_white_on_leave = Weiß ist bis { $date } im Urlaub.
page_black_on_leave = Schwarz ist bis { $date } im Urlaub.

## The page: the list of moves

page_moves = Züge
page_no_moves = Noch keine Züge
page_starting_position = Ausgangsstellung
page_previous_move = Voriger Zug
page_next_move = Nächster Zug
page_latest_move = Letzter Zug
page_flip = Brett drehen
page_after_move = Nach { $move }
page_back_to_clock = Zurück: Deine Uhr läuft
page_back_to_game = Zurück zur Partie
page_watch_link = Link für Zuschauer
page_download = Herunterladen:

## The page: for a screen reader

page_board_label = Brett. Nutze die Pfeiltasten, und nimm und setze eine Figur mit der Eingabetaste.
page_moves_label = Zugliste. Blättere mit den Pfeiltasten links und rechts.
page_move_label = Zug { $number }, { $side }: { $move }
page_events = Ereignisse
page_clock_of = Uhr: { $name }
page_captured = Hat geschlagen: { $pieces }
page_square_empty = leer
page_square_last = letzter Zug
page_square_check = im Schach
page_square_selected = ausgewählt
page_square_target = Zug hierher möglich
page_square_premove = Vorauszug
page_square_touched = berührt
page_pawn = Bauer
page_knight = Springer
page_bishop = Läufer
page_rook = Turm
page_queen = Dame
page_king = König
page_white_pawn = weißer Bauer
page_white_knight = weißer Springer
page_white_bishop = weißer Läufer
page_white_rook = weißer Turm
page_white_queen = weiße Dame
page_white_king = weißer König
page_black_pawn = schwarzer Bauer
page_black_knight = schwarzer Springer
page_black_bishop = schwarzer Läufer
page_black_rook = schwarzer Turm
page_black_queen = schwarze Dame
page_black_king = schwarzer König
