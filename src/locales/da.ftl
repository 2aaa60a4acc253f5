### Danish. Model-written.
### Also English words: april august december end for have november over passant plus point send september side time

## Words that the sentences below share

side = { $side ->
    [white] Hvid
   *[black] Sort
}
piece = { $piece ->
    [pawn] bonde
    [knight] springer
    [bishop] løber
    [rook] tårn
    [queen] dronning
   *[king] konge
}
pieces = { $piece ->
    [pawn] bønder
    [knight] springere
    [bishop] løbere
    [rook] tårne
    [queen] dronninger
   *[king] konger
}
the-piece = { $piece ->
    [pawn] bonden
    [knight] springeren
    [bishop] løberen
    [rook] tårnet
    [queen] dronningen
   *[king] kongen
}
The-piece = { $piece ->
    [pawn] Bonden
    [knight] Springeren
    [bishop] Løberen
    [rook] Tårnet
    [queen] Dronningen
   *[king] Kongen
}
no-piece = { $piece ->
    [rook] intet tårn
   *[other] ingen { piece }
}
other-piece = { $other ->
    [pawn] bonde
    [knight] springer
    [bishop] løber
    [rook] tårn
    [queen] dronning
   *[king] konge
}
the-other-piece = { $other ->
    [pawn] bonden
    [knight] springeren
    [bishop] løberen
    [rook] tårnet
    [queen] dronningen
   *[king] kongen
}
wing = { $wing ->
    [kingside] kort
   *[queenside] langt
}
duration = { $count ->
    [one] { $unit ->
        [day] 1 dag
        [hour] 1 time
        [minute] 1 minut
        [second] 1 sekund
       *[millisecond] 1 millisekund
    }
   *[other] { $unit ->
        [day] { $count } dage
        [hour] { $count } timer
        [minute] { $count } minutter
        [second] { $count } sekunder
       *[millisecond] { $count } millisekunder
    }
}
month = { $month ->
    [1] januar
    [2] februar
    [3] marts
    [4] april
    [5] maj
    [6] juni
    [7] juli
    [8] august
    [9] september
    [10] oktober
    [11] november
   *[12] december
}

## Events

created = Et nyt parti er oprettet.
created_with_invitation = Et nyt parti er oprettet og begynder, når invitationen er accepteret.
created_with_invitation_for_later = Et nyt parti er oprettet og begynder, når invitationen er accepteret, dog tidligst den { $day }. { month } { $year } kl. { $hour }.{ $minute } UTC.
created_for_later = Et nyt parti er oprettet og begynder den { $day }. { month } { $year } kl. { $hour }.{ $minute } UTC.
joined = { side } sætter sig til brættet.
began = Partiet begynder.
began_with_random_colors = Partiet begynder, og farverne er fordelt tilfældigt.
began_with_lot = Partiet begynder: Hvid har vundet lodtrækningen og vælger farve.
color_chosen = { $side ->
    [white] Vinderen af lodtrækningen vælger hvid.
   *[black] Vinderen af lodtrækningen vælger sort.
}
moved = { side } spiller { $san }.
draw_offered = { side } tilbyder remis.
takeback_offered = { side } beder om lov til at tage et træk tilbage.
takeback_of_both_offered = { side } beder om, at begge spilleres seneste træk tages tilbage.
adjournment_offered = { side } foreslår hængeparti.
offer_declined = { $offer ->
    [draw] { side } afslår remistilbuddet.
    [takeback] { side } siger nej til at tage trækket tilbage.
   *[adjournment] { side } siger nej til hængeparti.
}
claim_rejected = { side }s krav om remis er ikke gyldigt.
taken_back = Det seneste træk tages tilbage.
both_taken_back = Begge spilleres seneste træk tages tilbage.
taken_back_by_arbiter = { $plies ->
    [one] Turneringslederen tager det seneste træk tilbage.
   *[other] Turneringslederen tager de seneste { $plies } halvtræk tilbage.
}
reopened = Turneringslederen genåbner partiet, som foreløbig er sat på pause.
reopened_earlier = { $plies ->
    [one] Turneringslederen tager det seneste træk tilbage og genåbner partiet, som foreløbig er sat på pause.
   *[other] Turneringslederen tager de seneste { $plies } halvtræk tilbage og genåbner partiet, som foreløbig er sat på pause.
}
touched = { side } rører brikken på { $square }.
adjusted = { side } retter på brikken på { $square }.
sealing_started = Partiet bliver et hængeparti, når spilleren i trækket har afgivet sit hemmelige træk.
move_sealed = { side } afgiver sit hemmelige træk, og partiet er nu et hængeparti.
ready_to_resume = { side } er klar til at spille videre.
paused = Turneringslederen sætter partiet på pause.
resumed = Partiet genoptages.
leave_started = { side } holder ferie.
leave_started_until = { side } holder ferie indtil den { $day }. { month } { $year } kl. { $hour }.{ $minute } UTC.
leave_ended = { side }s ferie er slut.
leave_added = { side } får lagt { duration } til sin ferie.
warned = Turneringslederen giver { side } en advarsel.
time_added = { side } får { duration } ekstra.
time_removed = { side } mister { duration } af sin betænkningstid.
clock_placed_by_arbiter = { $hand ->
    [left] Turneringslederen stiller uret på Hvids venstre side.
   *[right] Turneringslederen stiller uret på Hvids højre side.
}
clock_placed_by_black = { $hand ->
    [left] Sort stiller uret på Hvids venstre side.
   *[right] Sort stiller uret på Hvids højre side.
}
outage_credited = { side } får { duration } ekstra som kompensation for en driftsforstyrrelse.
outage_credited_to_first_move = { side } får { duration } ekstra til sit første træk som kompensation for en driftsforstyrrelse.
low_time = { side } har { duration } tilbage.
player_renamed = { side } har fået nyt navn.
player_erased = { side }s personoplysninger er slettet.

## Outcomes

outcome = { $reason ->
    [checkmate] { side } sætter skakmat og vinder.
    [resignation] { $side ->
        [white] Sort opgiver, og Hvid vinder.
       *[black] Hvid opgiver, og Sort vinder.
    }
    [timeout] { side } vinder på modstanderens tidsoverskridelse.
    [disqualification] { side } vinder, fordi modstanderen er diskvalificeret.
    [illegal_sealed_move] { side } vinder, fordi det hemmelige træk er ulovligt.
    [stalemate] Stillingen er pat, så det er remis.
    [agreement] Spillerne er enige om remis.
    [threefold_repetition] Det er remis, fordi samme stilling er opstået tre gange.
    [fifty_moves] Det er remis efter 50-træksreglen.
    [fivefold_repetition] Det er remis, fordi samme stilling er opstået fem gange.
    [seventy_five_moves] Det er remis efter 75-træksreglen.
    [insufficient_material] Det er remis: Ingen af spillerne har materiale nok til at sætte mat.
    [dead_position] Det er remis: Ingen række af lovlige træk kan føre til mat.
    [timeout_no_mate_possible] Det er remis: Tiden er overskredet, men modstanderen kan ikke sætte mat.
    [resignation_no_mate_possible] Det er remis: En spiller har opgivet, men modstanderen kan ikke sætte mat.
    [arbiter_decision] { $result ->
        [win] { side } vinder efter turneringslederens afgørelse.
        [draw] Det er remis efter turneringslederens afgørelse.
        [half_point] Efter turneringslederens afgørelse får { side } et halvt point og modstanderen nul.
       *[both_lose] Begge spillere taber efter turneringslederens afgørelse.
    }
    [recorded] { $result ->
        [win] { side } vinder ifølge noteringen.
        [draw] Det er remis ifølge noteringen.
        [half_point] Ifølge noteringen får { side } et halvt point og modstanderen nul.
       *[both_lose] Begge spillere taber ifølge noteringen.
    }
    [aborted] Partiet er annulleret.
    [no_show] Partiet er annulleret: En spiller udførte ikke sit første træk i tide.
    [declined] Partiet er annulleret: Invitationen blev afslået.
    [expired] Partiet er annulleret: Invitationen er udløbet.
   *[other] Partiet er afgjort.
}
outcome_amended = Resultatet er ændret. { outcome }
no_show = Partiet er annulleret: { side } begyndte ikke at spille i tide.
invitation_withdrawn = Invitationen er trukket tilbage, så partiet bliver ikke til noget.

## Refusals of any action

game_over = { $result ->
    [unscored] Det er for sent. { outcome }
   *[other] Partiet er slut. { outcome }
}
outdated = Partiet har ændret sig, siden du sidst så det.
stale_ply = Partiet er nået til halvtræk { $ply }, men dette var tænkt til halvtræk { $expected }.
stale_position = Stillingen er en anden end den, dette var tænkt til.
not_while_waiting = Det kan ikke lade sig gøre nu: Partiet venter på en spiller.
not_before_start = Det kan ikke lade sig gøre nu: Partiet begynder den { $day }. { month } { $year } kl. { $hour }.{ $minute } UTC.
not_while_choosing_color = Det kan ikke lade sig gøre nu: Vinderen af lodtrækningen har endnu ikke valgt farve.
not_while_active = Det kan ikke lade sig gøre nu: Partiet er i gang.
not_while_sealing = Det kan ikke lade sig gøre nu: Der skal afgives et hemmeligt træk.
not_while_adjourned = Det kan ikke lade sig gøre nu: Partiet er et hængeparti.
not_while_paused = Det kan ikke lade sig gøre nu: Turneringslederen har sat partiet på pause.
not_your_turn = { side } er i trækket.
time_is_up = Din betænkningstid er udløbet. Kun et træk, der er udført i tide, kan stadig tælle.
players_only = Det må kun en spiller gøre.
rulings_by_arbiter_only = Kun turneringslederen træffer afgørelser.
too_many_actions = Du har foretaget 1.000 andre handlinger end træk i dette parti, og flere er ikke tilladt.
too_many_notes = Du har nået grænsen på 1.000 kommentarer og andre handlinger i dette parti. Send trækket uden kommentar.
notes_too_long = Dine kommentarer i dette parti ville overstige grænsen på 64 KiB. Send det igen uden kommentar.

## Beginning and aborting

seat_taken = Den plads er allerede taget.
seat_against_yourself = Du kan ikke tage pladsen over for dig selv.
already_joined = Du er allerede med i dette parti, og det venter på din modstander.
opponent_chooses_color = Din modstander vandt lodtrækningen og vælger farve.
only_arbiter_aborts = Med strenge regler kan kun turneringslederen annullere et parti.
too_late_to_abort = Begge spillere har trukket. Opgiv, eller tilbyd remis i stedet.
start_out_of_range = Vælg et starttidspunkt, der ligger i fremtiden og inden for et år, fx { $example }.

## Moving

too_many_plies = Et parti kan højst have 18.000 halvtræk.
no_piece_to_touch = Der står ingen brik på { $square }.
touch_move = En rørt brik skal flyttes eller slås: { $moves }.

## Conditional moves

lines_on_your_turn = Du er i trækket. Betingede træk angives, mens du venter.
too_many_lines = Der må højst være { $lines } varianter på { $plies } halvtræk.
in_line = Variant { $line }, halvtræk { $ply }: { $refusal }
line_unpaired = Variant { $line } skal have et svar fra dig på hvert af modstanderens træk.
any_move_misplaced = I variant { $line } må * for et vilkårligt træk kun stå for modstanderens sidste træk.
lines_disagree = Variant { $line } svarer anderledes på en stilling end variant { $other_line }.
premove_needs_squares = Et forhåndstræk skal angive begge felter, fx g1f3, eller e1g1 for at rokere.
premove_needs_promotion = Et forhåndstræk skal angive den brik, som bonden forvandles til, fx { $uci }.

## Offers and claims

offer_stands = { $offer ->
    [draw] Remistilbuddet står stadig ved magt.
    [takeback] Ønsket om at tage et træk tilbage venter stadig på svar.
   *[adjournment] Forslaget om hængeparti venter stadig på svar.
}
no_offer = { $offer ->
    [draw] Der er intet remistilbud fra din modstander at svare på.
    [takeback] Der er intet ønske fra din modstander om at tage et træk tilbage.
   *[adjournment] Der er intet forslag om hængeparti fra din modstander.
}
draw_too_early = Remis kan først tilbydes, når begge spillere har trukket.
draw_before_move = I dette parti må der ikke tilbydes remis før træk { $number }.
draw_offered_in_this_position = Du har allerede tilbudt remis i denne stilling. Vent til næste træk.
own_draw_offer_stands = Dit remistilbud står stadig ved magt. Send trækket uden et nyt.
claim_forfeited = Du har rørt en brik, så du kan ikke kræve remis i dette træk.
claim_not_valid = Kravet om remis er ikke gyldigt. { claim-progress }
claim_not_valid_after_move = Kravet om remis er hverken gyldigt nu eller efter det træk. { claim-progress }
claim-progress = Stillingen er opstået { $repetitions } af de nødvendige 3 gange, og der er spillet { $plies } af 100 halvtræk uden slag eller bondetræk.
no_takebacks = I dette parti kan træk ikke tages tilbage.
nothing_to_take_back = Du har intet træk at tage tilbage.
takeback_leaves_no_time = Efter turneringslederens straf ville det efterlade en spiller uden betænkningstid.

## Breaks, leave and the clock

break_out_of_range = Vælg et tidspunkt for genoptagelsen, der ligger i fremtiden og inden for et år, fx { $example }.
already_ready_to_resume = Du har bedt om at spille videre. Nu skal din modstander gøre det samme.
leave_out_of_range = Vælg et sluttidspunkt for ferien, der ligger i fremtiden og inden for ti år, fx { $example }.
already_on_leave = Du holder allerede ferie.
no_leave = Du har ingen ferie til gode i dette parti.
not_on_leave = Du holder ikke ferie.
no_clock = Dette parti spilles uden ur.
white_does_not_place_clock = Turneringslederen eller Sort bestemmer, hvor uret skal stå.
clock_already_placed = Turneringslederen har bestemt, hvor uret skal stå.
too_much_time_removed = { side } har kun omkring { duration } tilbage. Vælg en kortere tid, fx { $example }, eller afslut partiet ved at fastsætte resultatet.

## Going back

too_few_plies_played = Der kan ikke tages flere halvtræk tilbage, end der er spillet ({ $plies }).
too_many_plies_undone = Turneringslederen kan højst tage 1.000 halvtræk tilbage i ét parti.
reopening_needs_plies = Partiet ville være slut i den stilling. Angiv, hvor mange halvtræk der skal tages tilbage, så der kan spilles videre.
reopening_needs_duration = { side } har overskredet tiden. Angiv, hvor meget betænkningstid spilleren skal have tilbage.
reopening_with_no_flag_fallen = Ingen har overskredet tiden i dette parti. Genåbn det uden at angive en tid, og læg om nødvendigt tid til bagefter.
reopening_of_game_never_begun = Dette parti kom aldrig i gang, så det kan ikke genåbnes.
reopening_of_game_played_elsewhere = Dette parti er spillet et andet sted, så det kan ikke genåbnes her.
reopening_with_erased_player = En af spillerne i dette parti er slettet, så det kan ikke genåbnes.

## Rematches

rematch_too_early = Der kan først tilbydes revanche, når dette parti er slut.
rematch_not_in_rules = Reglerne for dette parti tillader ikke, at du tilbyder revanche.
rematch_of_game_never_begun = Dette parti kom aldrig i gang, så der kan ikke spilles revanche.
rematch_of_game_played_elsewhere = Dette parti er spillet et andet sted, så der kan ikke spilles revanche her.
rematch_with_erased_player = En af spillerne i dette parti er slettet, så der kan ikke spilles revanche.
rematch_without_creator = Den, der oprettede dette parti, må ikke længere oprette partier her, så der kan ikke spilles revanche.
rematch_not_offered = Der er ikke tilbudt revanche.
rematch_already_offered = Der er allerede tilbudt revanche.
rematch_awaits_opponent = Revanchen venter på din modstanders svar.
rematch_begun = Revanchen er allerede begyndt.
rematch_ended = Revanchen er allerede slut.
rematch_deleted = Revanchen er slettet.

## Durations and time controls

duration_unreadable = Skriv en varighed som et tal og en enhed (ms, s, m, h eller d), fx 90s, 1h30m eller 3d.
duration_too_long = En varighed må højst være ti år (3653d).
control_unreadable = Skriv betænkningstiden som fx 10m, 5m+3s, 5m delay 3s, 40/90m+30s:30m+30s eller 3d/move.
control_without_time = Der skal være tid på uret, fx 1m eller 5s+1s. Udelad betænkningstiden for at spille uden ur.
control_with_space = Sæt et plus foran tillægstiden, fx 5+3, og skriv hver tid uden mellemrum, fx 5m30s.
control_with_too_many_periods = Betænkningstiden må højst have { $max } perioder, fx 40/90m:30m.
control_move_count = Antallet af træk i en periode skal være fra 1 til { $max }, fx 40/90m.
control_colon = Et kolon adskiller perioder, og alle undtagen den sidste skal have et antal træk, fx 40/90m:30m. Én tid i to enheder skrives som 1h30m.
control_misspelt_delay = Et d betyder dage. Skriv { $example } for en forsinkelse i sekunder. Et tillæg i dage kræver en tid i timer eller dage foran.
control_misspelt_period = Et plus giver tillægstid efter hvert træk. Skriv { $as_period }, hvis tiden kun skal lægges til én gang og gælde resten af partiet, eller { $as_increment }, hvis den er tillægstid.
control_only_delay = En forsinkelse uden anden tid er det samme som en fast tid pr. træk. Skriv { $example }.
control_in_days = Skriv { $each_move } for den tid pr. træk eller { $whole_game } for hele partiet.
control_per_move_without_unit = Tiden { $number } har ingen enhed. Skriv { $number }d/move for dage eller { $number }s/move for sekunder.
control_without_unit = Tiden { $number } har ingen enhed. Skriv { $minutes } for minutter eller { $seconds } for sekunder.
period_without_unit = Tiden { $number } har ingen enhed, og { $moves } er antallet af træk. { $choices ->
    [2] Skriv { $minutes } for minutter eller { $seconds } for sekunder.
    [3] Skriv { $minutes } for minutter, { $seconds } for sekunder eller { $days } for dage.
   *[4] Skriv { $minutes } for minutter, { $seconds } for sekunder, { $hours } for timer eller { $days } for dage.
}

## Typed moves

unreadable_move = Det kan ikke læses som et træk. Skriv fx e4, { $knight_move }, g1f3, { $promotion } eller O-O.
two_moves = Det ligner to træk. Send kun dit eget.

ambiguous_pieces = Det kan være { the-piece } på { $from } eller { the-other-piece } på { $other_from }. Angiv begge felter, fx { $uci }.
ambiguous_among_many = Det kan være en hvilken som helst af brikkerne på { $squares }. Angiv begge felter, fx { $uci }.
ambiguous_capture = Det passer på mere end ét slag med { the-piece } på { $from }. Angiv begge felter, fx { $uci }.
ambiguous_promotion = Det sidste bogstav kan betyde to brikker. Skriv { $uci } for { piece } eller { $other_uci } for { other-piece }.
ambiguous_castling = Du kan rokere til begge sider. Skriv O-O for kort rokade eller O-O-O for lang rokade.
promotion_required = Angiv, om bonden skal forvandles til dronning, tårn, løber eller springer, fx { $example }.

castling_right_lost = Du kan ikke rokere { wing }: Kongen eller tårnet har været flyttet, eller tårnet er slået.
castling_rights_lost = Du kan ikke rokere: Kongen har været flyttet, eller begge tårne er flyttet eller slået.
castling_never_allowed = Du kan ikke rokere { wing }: Den FEN-kode, som partiet begyndte fra, gav ikke ret til det.
castling_never_allowed_either_way = Du kan ikke rokere til nogen af siderne: Den FEN-kode, som partiet begyndte fra, gav ikke ret til det.
castling_blocked = Du kan ikke rokere { wing }, når der står en brik i vejen.
castling_in_check = Du kan ikke rokere, når din konge står i skak.
castling_through_check = Du kan ikke rokere { wing }: Din konge ville passere eller ende på et truet felt.
castling_captures_nothing = En rokade slår ikke noget, så den skrives uden slagtegn.
meant_as_castling = Kongen på { $from } kan ikke gå til { $to }. Skriv O-O eller O-O-O for at rokere.

no_piece_of_yours = Du har ingen brik på { $square }.
no_such_piece = Du har { no-piece }.
no_such_piece_on_square = Du har { no-piece } på { $square }.
no_such_piece_on_file = Du har { no-piece } i { $file }-linjen.
no_such_piece_on_rank = Du har { no-piece } på { $rank }. række.
opponents_piece = { The-piece } på { $from } er din modstanders.

cannot_reach = { The-piece } på { $from } kan ikke flytte til { $to }.
none_can_reach = Ingen af dine { pieces } kan flytte til { $to }.
no_promotion = Kun en bonde, der når sidste række, kan forvandles.
path_blocked = { The-piece } på { $from } kan ikke komme til { $to }, fordi { the-other-piece } på { $other_square } står i vejen.
pawn_blocked = Bonden på { $from } er blokeret af { the-piece } på { $to }: Bønder slår på skrå.
own_piece_on_target = { $piece ->
    [rook] Dit eget tårn står på { $to }.
   *[other] Din egen { piece } står på { $to }.
}

no_such_capture = Du har intet træk, der slår på den måde.
not_en_passant = Det er ikke et slag en passant. Kun en bonde kan slå sådan, og den kan kun slå en bonde, der lige er gået to felter frem og står ved siden af den.
nothing_to_capture = Der er ikke noget at slå på { $to }.
nothing_for_pawn_to_capture = En bonde går kun på skrå, når den slår, og der er ikke noget at slå på { $to }.
no_such_piece_to_capture = Der er { no-piece } at slå på { $to }.

king_into_check = Din konge ville stå i skak på { $to }.
still_in_check = Din konge står i skak, og det træk afværger ikke skakken.
pinned = { The-piece } på { $from } er bundet til din konge.

## FENs

fen_empty = FEN-koden er tom.
fen_too_long = FEN-koden er længere end { $max } tegn.
fen_extra_fields = FEN-koden har mere end seks dele.
fen_ranks = { $count ->
    [one] Brættet har 1 række og skal have 8, adskilt af skråstreger.
   *[other] Brættet har { $count } rækker og skal have 8, adskilt af skråstreger.
}
fen_rank_length = { $count ->
    [one] Række { $rank } beskriver 1 felt og skal have 8.
   *[other] Række { $rank } beskriver { $count } felter og skal have 8.
}
fen_symbol = Række { $rank } indeholder { $quoted }, som hverken er en brik (KQRBNP, kqrbnp) eller et tal fra 1 til 8.
fen_turn = Farven i trækket er angivet som { $quoted } og skal være w eller b.
fen_castling = Rokaderettighederne { $quoted } skal være - eller bogstaver fra KQkq, hvert højst én gang.
fen_en_passant = En passant-feltet { $quoted } skal være - eller et felt som e3.
fen_halfmove_clock = Halvtrækstælleren er { $quoted } og skal være et helt tal fra 0 til { $max }.
fen_move_number = Træknummeret er { $quoted } og skal være et helt tal fra 0 til { $max }.
fen_kings = { side } har { $count } konger og skal have præcis én.
fen_too_many_men = { side } har { $count } brikker og må højst have 16.
fen_too_many_pawns = { side } har { $count } bønder og må højst have 8.
fen_pawn_on_back_rank = Bonden på { $square } står på første eller sidste række.
fen_kings_touch = Kongerne står ved siden af hinanden.
fen_waiting_side_in_check = { side } står i skak, men det er modstanderen, der er i trækket.
fen_impossible_check = Kongen står i skak fra mere end to brikker, og det kan intet træk føre til.
fen_stale_castling = { side } har ret til rokade, men kongen eller tårnet står ikke på sit udgangsfelt.

## Access, limits and fields

no_such_game = Det parti findes ikke.
no_rematch = Dette parti har ingen revanche.
not_a_player = Du spiller ikke med i dette parti.
arbiter_only = Det må kun turneringslederen gøre.
only_for_yourself = Du kan kun handle på egne vegne.
not_open_to_spectators = Dette parti er ikke åbent for tilskuere.
wrong_token = Den adgangsnøgle hører ikke til dette parti eller er tilbagekaldt.
rematch_token_revoked = Din adgangsnøgle til revanchen er tilbagekaldt.
player_key_expired = Den spillernøgle er udløbet.
player_key_revoked = Den spillernøgle er tilbagekaldt.
too_busy = Tjenesten har for travlt til det lige nu. Prøv igen om lidt.
too_many_games = Uden en API-nøgle kan der oprettes { $per_minute } partier i minuttet fra én adresse, importerede medregnet.
storage_spent = Uden en API-nøgle kan én adresse gemme { $mebibytes } MiB om dagen. Partier, der er begyndt, kan stadig spilles til ende, men uden kommentarer.

square_unreadable = Et felt skrives som fx e4.
date_unreadable = Skriv en dato og et klokkeslæt med tidszone, fx 2030-01-31T18:00:00Z.
name_too_long = Et navn må højst have { $max } tegn.
note_too_long = En kommentar må højst have { $max } tegn.

## The page: everywhere

page_loading = Henter…
page_needs_javascript = Denne side kræver JavaScript.
page_failed = Siden kunne ikke starte. Hent den igen. Hvis det ikke hjælper, er browseren for gammel: brug Safari 16, Chrome 110, Firefox 121 eller nyere.
page_no_answer = Tjenesten svarer ikke. Prøver igen…
page_offline = Du har ingen forbindelse. Prøver igen…
page_unsent = Ikke sendt endnu. Lad siden stå åben…
page_try_again = Det gik ikke igennem. Prøv igen.
page_cancel = Fortryd
page_copy = Kopiér
page_copied = Kopieret
page_selected = Markeret
page_share = Del
page_optional = Valgfrit
page_your_name = Dit navn
page_white = Hvid
page_black = Sort
page_player = Spiller
page_untimed = Uden ur
page_per_move = { $time } pr. træk
page_days = { $days }d
page_hours = { $hours }t
page_strict = Strenge regler

## The page: starting a game

page_play_a_friend = Spil mod en ven
page_play_a_friend_explanation = Du får et link, som du kan sende. Ingen af jer behøver en konto.
page_time = Tid
page_blitz = Lyn
page_rapid = Hurtig
page_classical = Klassisk
page_three_days = 3 dage
page_a_move = pr. træk
page_other_time = Anden
page_time_control = Betænkningstid
page_you_play = Du spiller
page_random = Tilfældig
page_allow_takebacks = Træk må tages tilbage
page_start_game = Start partiet
page_by_invitation = Her spilles efter invitation
page_by_invitation_explanation = Det kræver en API-nøgle at oprette et parti her. Bed den, der driver tjenesten, om et link til dit parti.

## The page: the way back to a game

page_your_games = Dine partier
page_a_game = Et parti skak
page_against = Mod { $name }
page_move_by = Træk senest { $date }
page_offer_to_answer = Du har et tilbud at svare på
page_seat_lost = Du kan ikke længere spille med dit link
page_own_link = Dit eget link
page_save_reason = En browser kan glemme din plads. Gem dit eget link, så du altid kan komme tilbage.
page_save_link = Gem mit link
page_save_heading = Din vej tilbage til partiet
page_save_advice = Gem linket i dine noter, eller send det til dig selv. Det virker på alle enheder. Giv det ikke til andre: den, der har det, spiller som dig.
page_saved = Jeg har gemt det
page_later = Senere
page_forget = Glem
page_ask_forget = Skal denne browser glemme partiet?
page_forget_warning = Det afslutter ikke partiet og standser ikke uret. Kun dit eget link kan give dig pladsen tilbage.

## The page: links that lead nowhere

page_go_home = Gå til forsiden
page_wrong_link = Der er intet parti på dette link
page_wrong_link_explanation = Linket mangler måske et stykke, så bed om det igen. Hvis det er helt, er partiet slettet.
page_deleted = Partiet er slettet
page_deleted_explanation = Arrangøren har fjernet det med alle dets træk.
page_hidden = Partiet er ikke åbent for tilskuere
page_hidden_explanation = Hvis du spiller med, så åbn dit eget link. Nogle partier åbnes for alle, når de er slut.
page_locked = Dette link åbner ikke partiet
page_locked_explanation = Det er beskadiget, tilbagekaldt eller en brugt invitation. Bed afsenderen om et nyt.
page_link_refused = Linket er beskadiget eller tilbagekaldt, så du ser kun på. Bed afsenderen om et nyt.
page_link_used = Linket er en brugt invitation, beskadiget eller tilbagekaldt, så du ser kun på. Hvis du er med i partiet, så åbn det link, du gemte, eller den browser, du sagde ja i.

## The page: invitations

page_friend_link = Send denne invitation til din ven. Den virker én gang.
page_you_are_invited = Du er inviteret til et parti
page_own_invitation = Det er din egen invitation. Hvis du siger ja, kan din ven ikke.
page_open_your_invitation = Du ser på. Hvis du vil spille, så åbn det link, du har fået, eller bed om det.
page_waiting_for_opponent = Venter på din modstander
page_waiting_for_one = Venter på en spiller
page_waiting_for_both = Venter på begge spillere
page_begins_at = Partiet begynder { $date }
page_invitation_expires = Invitationen udløber { $date }.
page_first_move_by = Uden et første træk senest { $date } annulleres partiet.
page_colors_to_be_drawn = Der trækkes lod om farverne, når partiet begynder.
page_join = Spil med
page_decline = Afslå
page_ask_decline = Vil du afslå invitationen?
page_withdraw = Træk tilbage
page_ask_withdraw = Vil du trække invitationen tilbage?
page_invitation_withdrawn = Invitationen er trukket tilbage.
page_never_began = Der blev ikke spillet, og der er intet resultat. Det kræver en ny invitation at spille.
page_you_won_lot = Du vandt lodtrækningen
page_lot_winner_chooses = Vinderen af lodtrækningen vælger farve
page_choose_color = Vælg din farve.
page_play_white = Spil hvid
page_play_black = Spil sort

## The page: how the game stands

page_your_move = Dit træk
page_white_to_move = Hvid trækker
page_black_to_move = Sort trækker
page_in_check = { $text }: skak!
page_is_adjourned = Partiet er afbrudt
page_is_paused = Partiet er sat på pause
page_resumes_by = Spillet genoptages senest { $date }.
page_time_is_up = Intet resultat endnu
page_result_unconfirmed = Uret her er løbet ud, men tjenesten har endnu ikke sagt, hvordan partiet står.
page_overtaken = Partiet ændrede sig, før det nåede frem, så det blev ikke udført.
page_arbiter_note = Turneringslederens bemærkning: { $note }
page_you_are_arbiter = Du har turneringslederens link. Afgørelser træffes via API'et.
page_tag_you = dig
page_tag_invited = inviteret
page_tag_on_leave = på ferie

## The page: moving

page_move = Træk
page_move_hint = Skriv et træk, fx e4
page_add_note = Føj en bemærkning til dit næste træk
page_note_label = En bemærkning til din modstander. Tilskuere ser den ikke.
page_promote_to = Vælg ny brik
page_premove = Forhåndstræk
page_premove_hint = To felter, fx g1f3
page_premove_needs_squares = Det er ikke dit træk. Et forhåndstræk angiver begge felter, fx g1f3.
page_premove_impossible = Du har ingen brik, der kan gå fra { $from } til { $to }.
page_premove_held = Dit forhåndstræk er { $from } til { $to }.
page_premove_sending = Sender dit forhåndstræk, { $from } til { $to }…
page_premove_cancelling = Dit forhåndstræk annulleres. Indtil det er gået igennem, kan det stadig blive spillet.
page_cancel_premove = Annullér forhåndstrækket

## The page: offers, claims and endings

page_offer_draw = Tilbyd remis
page_you_offered_draw = Du har tilbudt remis.
page_opponent_offers_draw = Din modstander tilbyder remis.
page_title_draw = Remis tilbudt
page_accept_draw = Tag imod remis
page_decline_draw = Afslå remis
page_take_back = Tag tilbage
page_you_offered_takeback = Du har bedt om at tage et træk tilbage.
page_opponent_offers_takeback = Din modstander vil tage et træk tilbage.
page_title_takeback = Ønske om at tage et træk om
page_accept_takeback = Tillad det
page_decline_takeback = Afslå det
page_can_claim_threefold_repetition = Du kan kræve remis: samme stilling tre gange.
page_can_claim_fifty_moves = Du kan kræve remis efter 50-træksreglen.
page_ask_claim = Vil du kræve remis med { $move }?
page_claim_draw = Kræv remis
page_play_on = Træk, og spil videre
page_resign = Giv op
page_ask_resign = Vil du opgive partiet?
page_abort = Annullér partiet
page_ask_abort = Vil du annullere partiet? Det får intet resultat.
page_new_game = Nyt parti
page_offer_rematch = Tilbyd revanche
page_opponent_offers_rematch = Du får tilbudt revanche.
page_title_rematch = Revanche tilbudt
page_accept_rematch = Spil revanche
page_decline_rematch = Afslå revanche
page_rematch_waits = Revanchen venter på din modstander.
page_rematch_exists = Dette parti har en revanche.
page_go_to_rematch = Gå til revanchen
page_rematch_declined = Din modstander afslog revanchen. Det kræver et nyt parti at spille igen.
page_rematch_called_off = Der bliver ingen revanche. Det kræver et nyt parti at spille igen.

## The page: adjournments and leave

page_adjourn = Hængeparti
page_ask_adjourn = Vil du foreslå hængeparti?
page_resume_by = Genoptages senest (om en uge, hvis feltet er tomt)
page_offer = Foreslå
page_you_offered_adjournment = Du har foreslået hængeparti.
page_opponent_offers_adjournment = Din modstander foreslår hængeparti til { $date }.
page_title_adjournment = Hængeparti foreslået
page_accept_adjournment = Sig ja
page_decline_adjournment = Sig nej
page_seal_your_move = Afgiv dit hemmelige træk
page_white_seals = Hvid afgiver sit hemmelige træk
page_black_seals = Sort afgiver sit hemmelige træk
page_how_to_seal = Træk, som du plejer. Din modstander ser det først, når partiet genoptages.
page_seal = Afgiv
page_ask_seal = Vil du afgive { $move }?
page_seal_is_final = Trækket spilles, når partiet genoptages, og kan ikke ændres.
page_you_sealed = Dit hemmelige træk er { $move }.
page_resume = Spil videre
page_resume_when_ready = Partiet fortsætter, når I begge er klar.
page_resume_at_once = Din modstander er klar, så partiet fortsætter, så snart du er det.
page_resume_warning = Dit ur kan altså gå i gang, mens du er væk.
page_you_are_ready = Du er klar. Partiet fortsætter, så snart din modstander er det.
page_go_on_leave = Hold ferie
page_ask_leave = Vil du holde ferie? Du har { $time } tilbage.
page_leave_until = Indtil (til du afslutter den eller trækker, hvis feltet er tomt)
page_end_leave = Afslut ferien
page_white_on_leave = Hvid holder ferie indtil { $date }.
page_black_on_leave = Sort holder ferie indtil { $date }.

## The page: the list of moves

page_moves = Træk
page_no_moves = Ingen træk endnu
page_starting_position = Udgangsstilling
page_previous_move = Forrige træk
page_next_move = Næste træk
page_latest_move = Seneste træk
page_flip = Vend brættet
page_after_move = Efter { $move }
page_back_to_clock = Tilbage: dit ur går
page_back_to_game = Tilbage til partiet
page_watch_link = Link til tilskuere
page_download = Hent

## The page: for a screen reader

page_board_label = Bræt. Brug piletasterne, og løft og sæt en brik med Enter.
page_moves_label = Trækliste. Bladr med venstre og højre piletast.
page_move_label = Træk { $number }, { $side }: { $move }
page_events = Hændelser
page_clock_of = Ur: { $name }
page_captured = Har slået: { $pieces }
page_square_empty = tomt
page_square_last = seneste træk
page_square_check = i skak
page_square_selected = valgt
page_square_target = kan flytte hertil
page_square_premove = forhåndstræk
page_square_touched = rørt
page_pawn = Bonde
page_knight = Springer
page_bishop = Løber
page_rook = Tårn
page_queen = Dronning
page_king = Konge
page_white_pawn = hvid bonde
page_white_knight = hvid springer
page_white_bishop = hvid løber
page_white_rook = hvidt tårn
page_white_queen = hvid dronning
page_white_king = hvid konge
page_black_pawn = sort bonde
page_black_knight = sort springer
page_black_bishop = sort løber
page_black_rook = sort tårn
page_black_queen = sort dronning
page_black_king = sort konge
