### Polish. Model-written. No sentence assumes the player's gender.
### Also English words: plus ten

## Words that the sentences below share

side = { $side ->
    [white] białe
   *[black] czarne
}
Side = { $side ->
    [white] Białe
   *[black] Czarne
}
side-genitive = { $side ->
    [white] białych
   *[black] czarnych
}
piece = { $piece ->
    [pawn] pion
    [knight] skoczek
    [bishop] goniec
    [rook] wieża
    [queen] hetman
   *[king] król
}
Piece = { $piece ->
    [pawn] Pion
    [knight] Skoczek
    [bishop] Goniec
    [rook] Wieża
    [queen] Hetman
   *[king] Król
}
piece-genitive = { $piece ->
    [pawn] piona
    [knight] skoczka
    [bishop] gońca
    [rook] wieży
    [queen] hetmana
   *[king] króla
}
piece-accusative = { $piece ->
    [rook] wieżę
   *[other] { piece-genitive }
}
piece-instrumental = { $piece ->
    [pawn] pionem
    [knight] skoczkiem
    [bishop] gońcem
    [rook] wieżą
    [queen] hetmanem
   *[king] królem
}
other-piece = { $other ->
    [pawn] pion
    [knight] skoczek
    [bishop] goniec
    [rook] wieża
    [queen] hetman
   *[king] król
}
other-piece-accusative = { $other ->
    [pawn] piona
    [knight] skoczka
    [bishop] gońca
    [rook] wieżę
    [queen] hetmana
   *[king] króla
}
castling-genitive = { $wing ->
    [kingside] krótkiej roszady
   *[queenside] długiej roszady
}
duration-accusative = { $count ->
    [one] { $unit ->
        [day] 1 dzień
        [hour] 1 godzinę
        [minute] 1 minutę
        [second] 1 sekundę
       *[millisecond] 1 milisekundę
    }
    [few] { $unit ->
        [day] { $count } dni
        [hour] { $count } godziny
        [minute] { $count } minuty
        [second] { $count } sekundy
       *[millisecond] { $count } milisekundy
    }
   *[many] { $unit ->
        [day] { $count } dni
        [hour] { $count } godzin
        [minute] { $count } minut
        [second] { $count } sekund
       *[millisecond] { $count } milisekund
    }
}
month-genitive = { $month ->
    [1] stycznia
    [2] lutego
    [3] marca
    [4] kwietnia
    [5] maja
    [6] czerwca
    [7] lipca
    [8] sierpnia
    [9] września
    [10] października
    [11] listopada
   *[12] grudnia
}
max-characters = { $max ->
    [one] 1 znak
    [few] { $max } znaki
   *[many] { $max } znaków
}

## Events

created = Utworzono nową partię.
created_with_invitation = Utworzono nową partię, która rozpocznie się po przyjęciu zaproszenia.
created_with_invitation_for_later = Utworzono nową partię, która rozpocznie się po przyjęciu zaproszenia, najwcześniej { $day } { month-genitive } { $year } r. o godz. { $hour }:{ $minute } UTC.
created_for_later = Utworzono nową partię, która rozpocznie się { $day } { month-genitive } { $year } r. o godz. { $hour }:{ $minute } UTC.
joined = { Side } dołączają do partii.
began = Partia się rozpoczyna.
began_with_random_colors = Partia się rozpoczyna, a kolory przydzielono losowo.
began_with_lot = Partia się rozpoczyna: białe wygrały losowanie i wybierają kolor.
color_chosen = Zwycięzca losowania wybiera { side }.
moved = { Side } grają { $san }.
draw_offered = { Side } proponują remis.
takeback_offered = { Side } proszą o cofnięcie ruchu.
takeback_of_both_offered = { Side } proszą o cofnięcie ostatniego ruchu każdej ze stron.
adjournment_offered = { Side } proponują odłożenie partii.
offer_declined = { $offer ->
    [draw] { Side } odrzucają propozycję remisu.
    [takeback] { Side } nie zgadzają się na cofnięcie ruchu.
   *[adjournment] { Side } nie zgadzają się na odłożenie partii.
}
claim_rejected = Reklamacja remisu ze strony { side-genitive } jest niezasadna.
taken_back = Ostatni ruch zostaje cofnięty.
both_taken_back = Ostatni ruch każdej ze stron zostaje cofnięty.
taken_back_by_arbiter = { $plies ->
    [one] Sędzia cofa ostatni ruch.
    [few] Sędzia cofa ostatnie { $plies } półruchy.
   *[many] Sędzia cofa { $plies } ostatnich półruchów.
}
reopened = Sędzia przywraca partię do gry. Na razie jest ona wstrzymana.
reopened_earlier = { $plies ->
    [one] Sędzia cofa ostatni ruch i przywraca partię do gry. Na razie jest ona wstrzymana.
    [few] Sędzia cofa ostatnie { $plies } półruchy i przywraca partię do gry. Na razie jest ona wstrzymana.
   *[many] Sędzia cofa { $plies } ostatnich półruchów i przywraca partię do gry. Na razie jest ona wstrzymana.
}
touched = { Side } dotykają bierki na { $square }.
adjusted = { Side } poprawiają bierkę na { $square }.
sealing_started = Partia zostanie odłożona, gdy zawodnik będący na posunięciu zapisze tajny ruch.
move_sealed = { Side } zapisują tajny ruch i partia zostaje odłożona.
ready_to_resume = { Side } są gotowe do wznowienia partii.
paused = Sędzia wstrzymuje partię.
resumed = Partia zostaje wznowiona.
leave_started = { Side } biorą urlop.
leave_started_until = { Side } biorą urlop do { $day } { month-genitive } { $year } r., do godz. { $hour }:{ $minute } UTC.
leave_ended = Urlop { side-genitive } się kończy.
leave_added = { Side } otrzymują dodatkowo { duration-accusative } urlopu.
warned = Sędzia upomina { side }.
time_added = { Side } otrzymują { duration-accusative }.
time_removed = { Side } tracą { duration-accusative }.
clock_placed_by_arbiter = { $hand ->
    [left] Sędzia stawia zegar po lewej stronie białych.
   *[right] Sędzia stawia zegar po prawej stronie białych.
}
clock_placed_by_black = { $hand ->
    [left] Czarne stawiają zegar po lewej stronie białych.
   *[right] Czarne stawiają zegar po prawej stronie białych.
}
outage_credited = { Side } otrzymują { duration-accusative } jako rekompensatę za awarię serwisu.
outage_credited_to_first_move = { Side } otrzymują { duration-accusative } na pierwszy ruch jako rekompensatę za awarię serwisu.
low_time = { Side } mają jeszcze { duration-accusative }.
player_renamed = { Side } mają nową nazwę.
player_erased = Dane osobowe { side-genitive } zostały usunięte.

## Outcomes

outcome = { $reason ->
    [checkmate] { Side } dają mata i wygrywają.
    [resignation] { $side ->
        [white] Czarne się poddają i białe wygrywają.
       *[black] Białe się poddają i czarne wygrywają.
    }
    [timeout] { Side } wygrywają na czas.
    [disqualification] { Side } wygrywają przez dyskwalifikację przeciwnika.
    [illegal_sealed_move] { Side } wygrywają, ponieważ tajny ruch jest nieprawidłowy.
    [stalemate] Remis przez pata.
    [agreement] Remis za zgodą obu stron.
    [threefold_repetition] Remis przez trzykrotne powtórzenie pozycji.
    [fifty_moves] Remis na mocy zasady 50 posunięć.
    [fivefold_repetition] Remis przez pięciokrotne powtórzenie pozycji.
    [seventy_five_moves] Remis na mocy zasady 75 posunięć.
    [insufficient_material] Remis: żadna ze stron nie ma dość materiału, by dać mata.
    [dead_position] Remis: żadna seria prawidłowych ruchów nie prowadzi do mata.
    [timeout_no_mate_possible] Remis: czas się skończył, ale przeciwnik nie może dać mata.
    [resignation_no_mate_possible] Remis: jedna ze stron się poddała, ale przeciwnik nie może dać mata.
    [arbiter_decision] { $result ->
        [win] { Side } wygrywają decyzją sędziego.
        [draw] Remis decyzją sędziego.
        [half_point] Decyzją sędziego { side } otrzymują pół punktu, a przeciwnik zero.
       *[both_lose] Obie strony przegrywają decyzją sędziego.
    }
    [recorded] { $result ->
        [win] { Side } wygrywają, zgodnie z zapisem.
        [draw] Remis, zgodnie z zapisem.
        [half_point] Zgodnie z zapisem { side } otrzymują pół punktu, a przeciwnik zero.
       *[both_lose] Obie strony przegrywają, zgodnie z zapisem.
    }
    [aborted] Partia została anulowana.
    [no_show] Partia została anulowana: pierwszego ruchu nie wykonano na czas.
    [declined] Partia została anulowana: zaproszenie odrzucono.
    [expired] Partia została anulowana: zaproszenie wygasło.
   *[other] Partia jest rozstrzygnięta.
}
outcome_amended = Wynik zostaje zmieniony. { outcome }
no_show = Partia została anulowana: { side } nie rozpoczęły gry na czas.
invitation_withdrawn = Zaproszenie zostało wycofane, więc partia się nie odbędzie.

## Refusals of any action

game_over = { $result ->
    [unscored] Już na to za późno. { outcome }
   *[other] Partia jest zakończona. { outcome }
}
outdated = Partia zmieniła się od ostatniego odczytu.
stale_ply = Partia doszła do półruchu { $ply }, a to dotyczyło półruchu { $expected }.
stale_position = Na szachownicy jest inna pozycja niż ta, której to dotyczyło.
not_while_waiting = Teraz nie można tego zrobić: partia czeka na zawodnika.
not_before_start = Teraz nie można tego zrobić: partia rozpocznie się { $day } { month-genitive } { $year } r. o godz. { $hour }:{ $minute } UTC.
not_while_choosing_color = Teraz nie można tego zrobić: zwycięzca losowania musi najpierw wybrać kolor.
not_while_active = Teraz nie można tego zrobić: partia jest w toku.
not_while_sealing = Teraz nie można tego zrobić: trzeba zapisać tajny ruch.
not_while_adjourned = Teraz nie można tego zrobić: partia jest odłożona.
not_while_paused = Teraz nie można tego zrobić: sędzia wstrzymał partię.
not_your_turn = Teraz ruch { side-genitive }.
time_is_up = Twój czas się skończył. Może się jeszcze liczyć tylko ruch wykonany na czas.
players_only = To może zrobić tylko zawodnik.
rulings_by_arbiter_only = Decyzje podejmuje tylko sędzia.
too_many_actions = Masz już w tej partii 1000 czynności innych niż ruchy, a więcej nie wolno.
too_many_notes = Masz już w tej partii 1000 komentarzy i innych czynności, a więcej nie wolno. Wyślij ruch bez komentarza.
notes_too_long = Twoje komentarze w tej partii przekroczyłyby limit 64 KiB. Wyślij to ponownie bez komentarza.

## Beginning and aborting

seat_taken = To miejsce jest już zajęte.
seat_against_yourself = Nie możesz zająć miejsca przeciwko sobie.
already_joined = Już bierzesz udział w tej partii. Czeka ona na twojego przeciwnika.
opponent_chooses_color = Twój przeciwnik wygrał losowanie i wybiera kolor.
only_arbiter_aborts = Przy ścisłych zasadach partię może anulować tylko sędzia.
too_late_to_abort = Obie strony wykonały już ruch. Poddaj się albo zaproponuj remis.
start_out_of_range = Wybierz termin rozpoczęcia w przyszłości, najpóźniej za rok, np. { $example }.

## Moving

too_many_plies = Partia może mieć najwyżej 18 000 półruchów.
no_piece_to_touch = Na { $square } nie ma żadnej bierki.
touch_move = Dotkniętą bierką trzeba wykonać ruch albo ją zbić: { $moves }.

## Conditional moves

lines_on_your_turn = Teraz twój ruch. Ruchy warunkowe ustawia się w czasie oczekiwania.
too_many_lines = Limit wariantów wynosi { $lines }, a limit półruchów w każdym z nich to { $plies }.
in_line = Wariant { $line }, półruch { $ply }. { $refusal }
line_unpaired = Wariant { $line } musi zawierać twoją odpowiedź na każdy ruch przeciwnika.
any_move_misplaced = W wariancie { $line } znak *, oznaczający dowolny ruch, może zastępować tylko ostatni ruch przeciwnika.
lines_disagree = Wariant { $line } odpowiada w pewnej pozycji inaczej niż wariant { $other_line }.
premove_needs_squares = W ruchu z wyprzedzeniem trzeba podać oba pola, np. g1f3, a przy roszadzie e1g1.
premove_needs_promotion = W ruchu z wyprzedzeniem trzeba podać figurę, na którą pion ma być promowany, np. { $uci }.

## Offers and claims

offer_stands = { $offer ->
    [draw] Propozycja remisu jest nadal aktualna.
    [takeback] Prośba o cofnięcie ruchu jest nadal aktualna.
   *[adjournment] Propozycja odłożenia partii jest nadal aktualna.
}
no_offer = { $offer ->
    [draw] Nie ma aktualnej propozycji remisu od przeciwnika.
    [takeback] Nie ma aktualnej prośby przeciwnika o cofnięcie ruchu.
   *[adjournment] Nie ma aktualnej propozycji odłożenia partii od przeciwnika.
}
draw_too_early = Remis można zaproponować, gdy obie strony wykonają ruch.
draw_before_move = W tej partii nie wolno proponować remisu przed { $number }. ruchem.
draw_offered_in_this_position = W tej pozycji padła już twoja propozycja remisu. Poczekaj na następny ruch.
own_draw_offer_stands = Twoja propozycja remisu jest nadal aktualna. Wyślij ruch bez kolejnej.
claim_forfeited = Po dotknięciu bierki nie możesz reklamować remisu w tym posunięciu.
claim_not_valid = Tego remisu nie można reklamować. { claim-progress }
claim_not_valid_after_move = Tego remisu nie można reklamować ani teraz, ani po tym ruchu. { claim-progress }
claim-progress = Liczba wystąpień pozycji wynosi { $repetitions } z wymaganych 3, a liczba półruchów bez bicia i ruchu pionem to { $plies } ze 100.
no_takebacks = W tej partii nie cofa się ruchów.
nothing_to_take_back = Nie masz ruchu do cofnięcia.
takeback_leaves_no_time = Po karze od sędziego jedna ze stron zostałaby wtedy bez czasu.

## Breaks, leave and the clock

break_out_of_range = Wybierz termin wznowienia w przyszłości, najpóźniej za rok, np. { $example }.
already_ready_to_resume = Twoja prośba o wznowienie partii jest już zgłoszona. Teraz musi o to poprosić przeciwnik.
leave_out_of_range = Wybierz koniec urlopu w przyszłości, najpóźniej za dziesięć lat, np. { $example }.
already_on_leave = Już jesteś na urlopie.
no_leave = Nie masz w tej partii urlopu do wykorzystania.
not_on_leave = Nie jesteś na urlopie.
no_clock = Ta partia toczy się bez zegara.
white_does_not_place_clock = O miejscu zegara decydują sędzia albo czarne.
clock_already_placed = Sędzia wyznaczył już miejsce zegara.
too_much_time_removed = { Side } mają już tylko mniej więcej { duration-accusative }. Podaj krótszy czas, np. { $example }, albo zakończ partię, ogłaszając wynik.

## Going back

too_few_plies_played = Nie można cofnąć więcej półruchów, niż wykonano ({ $plies }).
too_many_plies_undone = Sędzia może cofnąć w jednej partii najwyżej 1000 półruchów.
reopening_needs_plies = W tej pozycji partia byłaby zakończona. Podaj, ile półruchów cofnąć, aby można było grać dalej.
reopening_needs_duration = { Side } przekroczyły czas. Podaj, ile czasu ma im zostać.
reopening_with_no_flag_fallen = W tej partii nikt nie przekroczył czasu. Przywróć ją do gry bez podawania czasu, a potem w razie potrzeby go dodaj.
reopening_of_game_never_begun = Ta partia się nie rozpoczęła, więc nie można jej przywrócić do gry.
reopening_of_game_played_elsewhere = Tę partię rozegrano gdzie indziej, więc tutaj nie można jej przywrócić do gry.
reopening_with_erased_player = Dane jednego z zawodników usunięto, więc nie można przywrócić partii do gry.

## Rematches

rematch_too_early = Rewanż można zaproponować po zakończeniu tej partii.
rematch_not_in_rules = Zasady tej partii nie pozwalają ci zaproponować rewanżu.
rematch_of_game_never_begun = Ta partia się nie rozpoczęła, więc nie ma rewanżu.
rematch_of_game_played_elsewhere = Tę partię rozegrano gdzie indziej, więc tutaj nie ma rewanżu.
rematch_with_erased_player = Dane jednego z zawodników usunięto, więc nie ma rewanżu.
rematch_without_creator = Twórca tej partii nie może już tworzyć tu partii, więc nie ma rewanżu.
rematch_not_offered = Nie zaproponowano rewanżu.
rematch_already_offered = Rewanż już zaproponowano.
rematch_awaits_opponent = Rewanż czeka na odpowiedź twojego przeciwnika.
rematch_begun = Rewanż już się rozpoczął.
rematch_ended = Rewanż już się zakończył.
rematch_deleted = Rewanż został usunięty.

## Durations and time controls

duration_unreadable = Podaj czas jako liczbę z jednostką (ms, s, m, h lub d), np. 90s, 1h30m lub 3d.
duration_too_long = Czas może wynosić najwyżej dziesięć lat (3653d).
control_unreadable = Podaj tempo gry w postaci 10m, 5m+3s, 5m delay 3s, 40/90m+30s:30m+30s lub 3d/move.
control_without_time = Na zegarze musi być jakiś czas, np. 1m lub 5s+1s. Aby grać bez zegara, nie podawaj tempa gry.
control_with_space = Przed czasem dodawanym wstaw plus, jak w 5+3, a sam czas zapisz bez spacji, jak w 5m30s.
control_with_too_many_periods = Liczba okresów w tempie gry wynosi najwyżej { $max }. Przykład: 40/90m:30m.
control_move_count = Liczba posunięć w okresie wynosi od 1 do { $max }, jak w 40/90m.
control_colon = Dwukropek oddziela okresy, a każdy poza ostatnim wymaga liczby posunięć, jak w 40/90m:30m. Jeden czas w dwóch jednostkach zapisuje się jak 1h30m.
control_misspelt_delay = Litera d oznacza dni. Aby ustawić opóźnienie w sekundach, wpisz { $example }. Dodatek w dniach musi być poprzedzony czasem w godzinach lub dniach.
control_misspelt_period = Plus dodaje czas po każdym ruchu. Wpisz { $as_period }, aby dostać ten czas raz na resztę partii, albo { $as_increment }, aby był dodawany po każdym ruchu.
control_only_delay = Opóźnienie bez innego czasu to po prostu stały czas na ruch. Wpisz { $example }.
control_in_days = Wpisz { $each_move }, jeśli to czas na każdy ruch, albo { $whole_game }, jeśli na całą partię.
control_per_move_without_unit = Czas { $number } nie ma jednostki. Wpisz { $number }d/move dla dni albo { $number }s/move dla sekund.
control_without_unit = Czas { $number } nie ma jednostki. Wpisz { $minutes } dla minut albo { $seconds } dla sekund.
period_without_unit = Czas { $number } nie ma jednostki, a { $moves } to liczba posunięć. { $choices ->
    [2] Wpisz { $minutes } dla minut albo { $seconds } dla sekund.
    [3] Wpisz { $minutes } dla minut, { $seconds } dla sekund albo { $days } dla dni.
   *[4] Wpisz { $minutes } dla minut, { $seconds } dla sekund, { $hours } dla godzin albo { $days } dla dni.
}

## Typed moves

unreadable_move = Nie da się tego odczytać jako ruchu. Wpisz np. e4, { $knight_move }, g1f3, { $promotion } lub O-O.
two_moves = To wygląda na dwa ruchy. Wyślij tylko swój.

ambiguous_pieces = To może być { piece } na { $from } albo { other-piece } na { $other_from }. Podaj oba pola, np. { $uci }.
ambiguous_among_many = To może być dowolna z bierek na { $squares }. Podaj oba pola, np. { $uci }.
ambiguous_capture = To może oznaczać więcej niż jedno bicie { piece-instrumental } z { $from }. Podaj oba pola, np. { $uci }.
ambiguous_promotion = Ostatnia litera może oznaczać dwie figury. Wpisz { $uci }, aby dostać { piece-accusative }, albo { $other_uci }, aby dostać { other-piece-accusative }.
ambiguous_castling = Możesz wykonać roszadę w obie strony. Wpisz O-O dla krótkiej albo O-O-O dla długiej.
promotion_required = Podaj, czy pion ma zostać hetmanem, wieżą, gońcem czy skoczkiem, np. { $example }.

castling_right_lost = Nie możesz wykonać { castling-genitive }: wykonano już ruch królem lub tą wieżą albo wieża została zbita.
castling_rights_lost = Nie możesz wykonać roszady: król już się ruszył albo każda z wież ruszyła się lub została zbita.
castling_never_allowed = Nie możesz wykonać { castling-genitive }: FEN, od którego zaczęła się partia, nie dawał takiego prawa.
castling_never_allowed_either_way = Nie możesz wykonać roszady w żadną stronę: FEN, od którego zaczęła się partia, nie dawał takiego prawa.
castling_blocked = Nie możesz wykonać { castling-genitive }, dopóki na drodze stoi bierka.
castling_in_check = Nie możesz wykonać roszady, gdy twój król jest szachowany.
castling_through_check = Nie możesz wykonać { castling-genitive }: twój król przeszedłby przez atakowane pole albo na nim stanął.
castling_captures_nothing = Roszada niczego nie bije, więc zapisuje się ją bez znaku bicia.
meant_as_castling = Król z { $from } nie może pójść na { $to }. Aby wykonać roszadę, wpisz O-O lub O-O-O.

no_piece_of_yours = Nie masz żadnej bierki na { $square }.
no_such_piece = Nie masz { piece-genitive }.
no_such_piece_on_square = Nie masz { piece-genitive } na { $square }.
no_such_piece_on_file = Nie masz { piece-genitive } na linii { $file }.
no_such_piece_on_rank = Nie masz { piece-genitive } w { $rank }. rzędzie.
opponents_piece = { Piece } na { $from } należy do przeciwnika.

cannot_reach = { Piece } z { $from } nie może pójść na { $to }.
none_can_reach = { $piece ->
    [rook] Żadna twoja wieża nie może pójść na { $to }.
   *[other] Żaden twój { piece } nie może pójść na { $to }.
}
no_promotion = Promować można tylko piona, który dochodzi do ostatniego rzędu.
path_blocked = { Piece } z { $from } nie może dojść na { $to }: drogę zagradza { other-piece } na { $other_square }.
pawn_blocked = Pion na { $from } jest zablokowany przez { piece-accusative } na { $to }: piony biją po skosie.
own_piece_on_target = { $piece ->
    [rook] Na { $to } stoi twoja własna wieża.
   *[other] Na { $to } stoi twój własny { piece }.
}

no_such_capture = Nie możesz wykonać takiego bicia.
not_en_passant = To nie jest bicie w przelocie. Tak bije tylko pion i tylko piona, który właśnie ruszył się o dwa pola i stoi obok niego.
nothing_to_capture = Na { $to } nie ma nic do zbicia.
nothing_for_pawn_to_capture = Pion idzie po skosie tylko przy biciu, a na { $to } nie ma nic do zbicia.
no_such_piece_to_capture = Na { $to } nie ma { piece-genitive } do zbicia.

king_into_check = Twój król byłby szachowany na { $to }.
still_in_check = Twój król jest szachowany, a ten ruch nie broni przed szachem.
pinned = { $piece ->
    [rook] Wieża na { $from } jest związana: odsłoniłaby twojego króla.
   *[other] { Piece } na { $from } jest związany: odsłoniłby twojego króla.
}

## FENs

fen_empty = FEN jest pusty.
fen_too_long = FEN ma więcej niż { max-characters }.
fen_extra_fields = FEN ma więcej niż sześć części.
fen_ranks = { $count ->
    [one] Szachownica ma 1 rząd, a potrzeba 8, oddzielonych ukośnikami.
    [few] Szachownica ma { $count } rzędy, a potrzeba 8, oddzielonych ukośnikami.
   *[many] Szachownica ma { $count } rzędów, a potrzeba 8, oddzielonych ukośnikami.
}
fen_rank_length = { $count ->
    [one] Rząd { $rank } opisuje 1 pole, a potrzeba 8.
    [few] Rząd { $rank } opisuje { $count } pola, a potrzeba 8.
   *[many] Rząd { $rank } opisuje { $count } pól, a potrzeba 8.
}
fen_symbol = Rząd { $rank } zawiera { $quoted }, co nie jest ani bierką (KQRBNP, kqrbnp), ani liczbą od 1 do 8.
fen_turn = Stronę na posunięciu podano jako { $quoted }, a musi to być w lub b.
fen_castling = Prawa do roszady { $quoted } muszą być znakiem - albo literami z KQkq, bez powtórzeń.
fen_en_passant = Pole bicia w przelocie { $quoted } musi być znakiem - albo polem takim jak e3.
fen_halfmove_clock = Licznik półruchów to { $quoted }, a musi być liczbą całkowitą od 0 do { $max }.
fen_move_number = Numer posunięcia to { $quoted }, a musi być liczbą całkowitą od 0 do { $max }.
fen_kings = Liczba króli { side-genitive } wynosi { $count }, a musi być dokładnie jeden.
fen_too_many_men = Liczba bierek { side-genitive } wynosi { $count }, a może ich być najwyżej 16.
fen_too_many_pawns = Liczba pionów { side-genitive } wynosi { $count }, a może ich być najwyżej 8.
fen_pawn_on_back_rank = Pion na { $square } stoi w pierwszym lub ostatnim rzędzie.
fen_kings_touch = Króle stoją obok siebie.
fen_waiting_side_in_check = { Side } są szachowane, ale na posunięciu jest druga strona.
fen_impossible_check = Króla szachują więcej niż dwie bierki, do czego nie może doprowadzić żaden ruch.
fen_stale_castling = { Side } mają prawo do roszady, ale król lub ta wieża nie stoi na polu wyjściowym.

## Access, limits and fields

no_such_game = Nie ma takiej partii.
no_rematch = Ta partia nie ma rewanżu.
not_a_player = Nie grasz w tej partii.
arbiter_only = To może zrobić tylko sędzia.
only_for_yourself = Możesz działać tylko we własnym imieniu.
not_open_to_spectators = Ta partia nie jest dostępna dla widzów.
wrong_token = Ten kod dostępu nie należy do tej partii albo został unieważniony.
rematch_token_revoked = Twój kod dostępu do rewanżu został unieważniony.
player_key_expired = Ten klucz zawodnika wygasł.
player_key_revoked = Ten klucz zawodnika został unieważniony.
too_busy = Serwis jest teraz zbyt obciążony. Spróbuj ponownie za chwilę.
too_many_games = Bez klucza API limit partii tworzonych z jednego adresu wynosi { $per_minute } na minutę, wliczając importowane.
storage_spent = Bez klucza API jeden adres może zapisać { $mebibytes } MiB dziennie. Rozpoczęte partie nadal można dograć, bez komentarzy.

square_unreadable = Pole zapisuje się np. jako e4.
date_unreadable = Podaj datę i godzinę ze strefą czasową, np. 2030-01-31T18:00:00Z.
name_too_long = Nazwa może mieć najwyżej { max-characters }.
note_too_long = Komentarz może mieć najwyżej { max-characters }.

## The page: everywhere

page_loading = Wczytywanie…
page_needs_javascript = Ta strona wymaga JavaScriptu.
page_failed = Nie udało się uruchomić strony. Wczytaj ją ponownie. Jeśli to nie pomoże, przeglądarka jest za stara: użyj Safari 16, Chrome 110, Firefox 121 lub nowszej.
page_no_answer = Serwis nie odpowiada. Ponawiam próbę…
page_offline = Brak połączenia. Ponawiam próbę…
page_unsent = Jeszcze nie wysłano. Nie zamykaj strony…
page_try_again = Nie udało się. Spróbuj jeszcze raz.
page_cancel = Wróć
page_copy = Kopiuj
page_copied = Skopiowano
page_selected = Zaznaczono
page_share = Udostępnij
page_optional = Opcjonalnie
page_your_name = Twoje imię
page_white = Białe
page_black = Czarne
page_player = Gracz
page_untimed = Bez zegara
page_per_move = { $time } na ruch
page_days = { $days }d
page_hours = { $hours }h
page_strict = Ścisłe zasady

## The page: starting a game

page_play_a_friend = Zagraj ze znajomym
page_play_a_friend_explanation = Dostaniesz link do wysłania. Nikt nie potrzebuje konta.
page_time = Tempo
page_blitz = Błyskawiczne
page_rapid = Szybkie
page_classical = Klasyczne
page_three_days = 3 dni
page_a_move = na ruch
page_other_time = Inne
page_time_control = Tempo gry
page_you_play = Twój kolor
page_random = Losowo
page_allow_takebacks = Pozwól cofać ruchy
page_start_game = Rozpocznij partię
page_by_invitation = Partie tylko na zaproszenie
page_by_invitation_explanation = Do utworzenia partii potrzebny jest tu klucz API. Poproś administratora serwisu o link do swojej partii.

## The page: the way back to a game

page_your_games = Twoje partie
page_a_game = Partia szachów
page_against = Przeciwnik: { $name }
page_move_by = Termin: { $date }
page_offer_to_answer = Propozycja czeka na twoją odpowiedź
page_seat_lost = Twój link nie pozwala już grać
page_own_link = Twój własny link
page_save_reason = Przeglądarka może zapomnieć twoje miejsce. Zapisz własny link, aby zawsze móc wrócić.
page_save_link = Zapisz mój link
page_save_heading = Powrót do tej partii
page_save_advice = Zapisz ten link w notatkach albo wyślij go do siebie. Działa na każdym urządzeniu. Nie dawaj go nikomu: kto go ma, gra za ciebie.
page_saved = Zapisane
page_later = Później
page_forget = Zapomnij
page_ask_forget = Zapomnieć o tej partii w tej przeglądarce?
page_forget_warning = To nie kończy partii ani nie zatrzymuje zegara. Miejsce odzyskasz tylko dzięki własnemu linkowi.

## The page: links that lead nowhere

page_go_home = Przejdź do strony głównej
page_wrong_link = Pod tym linkiem nie ma partii
page_wrong_link_explanation = Link mógł zostać ucięty: poproś o niego ponownie. Jeśli jest cały, partię usunięto.
page_deleted = Ta partia została usunięta
page_deleted_explanation = Organizator usunął ją wraz ze wszystkimi ruchami.
page_hidden = Ta partia jest zamknięta dla widzów
page_hidden_explanation = Jeśli w niej grasz, otwórz własny link. Niektóre partie stają się jawne po zakończeniu.
page_locked = Ten link nie otwiera partii
page_locked_explanation = Jest uszkodzony, unieważniony albo to wykorzystane zaproszenie. Poproś nadawcę o nowy.
page_link_refused = Ten link jest uszkodzony lub unieważniony, więc tylko oglądasz. Poproś nadawcę o nowy.
page_link_used = Ten link to wykorzystane zaproszenie albo jest uszkodzony lub unieważniony, więc tylko oglądasz. Jeśli grasz w tej partii, otwórz zapisany link lub przeglądarkę użytą przy dołączaniu.

## The page: invitations

page_friend_link = Wyślij to zaproszenie znajomemu. Działa tylko raz.
page_you_are_invited = Masz zaproszenie do gry
page_own_invitation = To twoje własne zaproszenie. Jeśli dołączysz, znajomy już nie będzie mógł.
page_open_your_invitation = Tylko oglądasz. Aby zagrać, otwórz otrzymany link albo o niego poproś.
page_waiting_for_opponent = Oczekiwanie na przeciwnika
page_waiting_for_one = Oczekiwanie na gracza
page_waiting_for_both = Oczekiwanie na obu graczy
page_begins_at = Początek partii: { $date }
page_invitation_expires = Zaproszenie wygasa { $date }.
page_first_move_by = Bez pierwszego ruchu do { $date } partia zostanie anulowana.
page_colors_to_be_drawn = Kolory zostaną wylosowane na początku partii.
page_join = Dołącz do partii
page_decline = Odrzuć
page_ask_decline = Odrzucić zaproszenie?
page_withdraw = Wycofaj
page_ask_withdraw = Wycofać zaproszenie?
page_invitation_withdrawn = Zaproszenie zostało wycofane.
page_never_began = Nic nie rozegrano i nie ma wyniku. Do gry potrzebne jest nowe zaproszenie.
page_you_won_lot = Wygrywasz losowanie
page_lot_winner_chooses = Zwycięzca losowania wybiera kolor
page_choose_color = Wybierz kolor.
page_play_white = Graj białymi
page_play_black = Graj czarnymi

## The page: how the game stands

page_your_move = Twój ruch
page_white_to_move = Ruch białych
page_black_to_move = Ruch czarnych
page_in_check = { $text }: szach!
page_is_adjourned = Partia jest odłożona
page_is_paused = Partia jest wstrzymana
page_resumes_by = Gra zostanie wznowiona najpóźniej { $date }.
page_time_is_up = Jeszcze nie ma wyniku
page_result_unconfirmed = Zegar doszedł tu do zera, ale serwis nie podał jeszcze stanu partii.
page_overtaken = Partia zmieniła się w międzyczasie, więc tego nie wykonano.
page_arbiter_note = Uwaga sędziego: { $note }
page_you_are_arbiter = Masz link sędziego. Decyzje wydaje się przez API.
page_tag_you = ty
page_tag_invited = zaproszenie
page_tag_on_leave = na urlopie

## The page: moving

page_move = Zagraj
page_move_hint = Wpisz ruch, np. e4
page_add_note = Dodaj notatkę do następnego ruchu
page_note_label = Notatka dla przeciwnika. Widzowie jej nie zobaczą.
page_promote_to = Wybierz figurę
page_premove = Zaplanuj
page_premove_hint = Dwa pola, np. g1f3
page_premove_needs_squares = To nie twój ruch. W ruchu z wyprzedzeniem podaj oba pola, np. g1f3.
page_premove_impossible = Nie masz bierki, która mogłaby przejść z { $from } na { $to }.
page_premove_held = Twój ruch z wyprzedzeniem: z { $from } na { $to }.
page_premove_sending = Wysyłanie ruchu z { $from } na { $to }…
page_premove_cancelling = Trwa odwoływanie ruchu z wyprzedzeniem. Do tego czasu może on jeszcze zostać wykonany.
page_cancel_premove = Odwołaj ten ruch

## The page: offers, claims and endings

page_offer_draw = Zaproponuj remis
page_you_offered_draw = Proponujesz remis.
page_opponent_offers_draw = Przeciwnik proponuje remis.
page_title_draw = Propozycja remisu
page_accept_draw = Przyjmij remis
page_decline_draw = Odrzuć remis
page_take_back = Cofnij ruch
page_you_offered_takeback = Prosisz o cofnięcie ruchu.
page_opponent_offers_takeback = Przeciwnik prosi o cofnięcie ruchu.
page_title_takeback = Prośba o cofnięcie
page_accept_takeback = Zgódź się
page_decline_takeback = Odmów
page_can_claim_threefold_repetition = Możesz zażądać remisu: trzykrotne powtórzenie pozycji.
page_can_claim_fifty_moves = Możesz zażądać remisu na mocy zasady 50 posunięć.
page_ask_claim = Zażądać remisu ruchem { $move }?
page_claim_draw = Zażądaj remisu
page_play_on = Wykonaj ruch i graj dalej
page_resign = Poddaj się
page_ask_resign = Poddać partię?
page_abort = Anuluj partię
page_ask_abort = Anulować partię? Nie będzie miała wyniku.
page_new_game = Nowa partia
page_offer_rematch = Zaproponuj rewanż
page_opponent_offers_rematch = Masz propozycję rewanżu.
page_title_rematch = Propozycja rewanżu
page_accept_rematch = Przyjmij rewanż
page_decline_rematch = Odrzuć rewanż
page_rematch_waits = Rewanż czeka na przeciwnika.
page_rematch_exists = Ta partia ma rewanż.
page_go_to_rematch = Przejdź do rewanżu
page_rematch_declined = Przeciwnik odrzucił rewanż. Aby zagrać ponownie, potrzebna jest nowa partia.
page_rematch_called_off = Rewanżu nie będzie. Aby zagrać ponownie, potrzebna jest nowa partia.

## The page: adjournments and leave

page_adjourn = Odłóż partię
page_ask_adjourn = Zaproponować odłożenie partii?
page_resume_by = Najpóźniejsze wznowienie (puste pole: za tydzień)
page_offer = Zaproponuj
page_you_offered_adjournment = Proponujesz odłożenie partii.
page_opponent_offers_adjournment = Przeciwnik proponuje odłożyć partię do { $date }.
page_title_adjournment = Propozycja odłożenia
page_accept_adjournment = Przyjmij odłożenie
page_decline_adjournment = Odrzuć odłożenie
page_seal_your_move = Zapisz tajny ruch
page_white_seals = Białe zapisują tajny ruch
page_black_seals = Czarne zapisują tajny ruch
page_how_to_seal = Wykonaj go jak zwykle. Przeciwnik zobaczy go dopiero po wznowieniu partii.
page_seal = Zapisz
page_ask_seal = Zapisać { $move }?
page_seal_is_final = Ruch zostanie wykonany po wznowieniu partii i nie można go zmienić.
page_you_sealed = Twój tajny ruch to { $move }.
page_resume = Wznów
page_resume_when_ready = Gra ruszy, gdy obie strony będą gotowe.
page_resume_at_once = Przeciwnik jest gotowy, więc gra ruszy od razu.
page_resume_warning = Twój zegar może wtedy ruszyć pod twoją nieobecność.
page_you_are_ready = Gotowość zgłoszona. Gra ruszy, gdy tylko zgłosi ją przeciwnik.
page_go_on_leave = Weź urlop
page_ask_leave = Wziąć urlop? Zostało ci { $time }.
page_leave_until = Do kiedy (puste pole: aż go zakończysz lub wykonasz ruch)
page_end_leave = Zakończ urlop
page_white_on_leave = Białe są na urlopie do { $date }.
page_black_on_leave = Czarne są na urlopie do { $date }.

## The page: the list of moves

page_moves = Ruchy
page_no_moves = Jeszcze nie ma ruchów
page_starting_position = Pozycja początkowa
page_previous_move = Poprzedni ruch
page_next_move = Następny ruch
page_latest_move = Ostatni ruch
page_flip = Obróć szachownicę
page_after_move = Po { $move }
page_back_to_clock = Wróć: twój zegar chodzi
page_back_to_game = Wróć do partii
page_watch_link = Link dla widzów
page_download = Pobierz

## The page: for a screen reader

page_board_label = Szachownica. Używaj strzałek, a klawiszem Enter podnoś i stawiaj bierki.
page_moves_label = Lista ruchów. Przeglądaj ją strzałkami w lewo i w prawo.
page_move_label = Ruch { $number }, { $side }: { $move }
page_events = Zdarzenia
page_clock_of = Zegar: { $name }
page_captured = Zbite bierki: { $pieces }
page_square_empty = puste
page_square_last = ostatni ruch
page_square_check = w szachu
page_square_selected = wybrane
page_square_target = można tu przejść
page_square_premove = ruch z wyprzedzeniem
page_square_touched = dotknięte
page_pawn = Pion
page_knight = Skoczek
page_bishop = Goniec
page_rook = Wieża
page_queen = Hetman
page_king = Król
page_white_pawn = biały pion
page_white_knight = biały skoczek
page_white_bishop = biały goniec
page_white_rook = biała wieża
page_white_queen = biały hetman
page_white_king = biały król
page_black_pawn = czarny pion
page_black_knight = czarny skoczek
page_black_bishop = czarny goniec
page_black_rook = czarna wieża
page_black_queen = czarny hetman
page_black_king = czarny król
