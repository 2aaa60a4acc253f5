### English, which every other language falls back to.
### docs/languages.md says how to add a language, and what the variables hold.

## Words that the sentences below share

side = { $side ->
    [white] White
   *[black] Black
}
piece = { $piece ->
    [pawn] pawn
    [knight] knight
    [bishop] bishop
    [rook] rook
    [queen] queen
   *[king] king
}
pieces = { $piece ->
    [pawn] pawns
    [knight] knights
    [bishop] bishops
    [rook] rooks
    [queen] queens
   *[king] kings
}
other-piece = { $other ->
    [pawn] pawn
    [knight] knight
    [bishop] bishop
    [rook] rook
    [queen] queen
   *[king] king
}
wing = { $wing ->
    [kingside] kingside
   *[queenside] queenside
}
duration = { $count ->
    [one] { $unit ->
        [day] 1 day
        [hour] 1 hour
        [minute] 1 minute
        [second] 1 second
       *[millisecond] 1 millisecond
    }
   *[other] { $unit ->
        [day] { $count } days
        [hour] { $count } hours
        [minute] { $count } minutes
        [second] { $count } seconds
       *[millisecond] { $count } milliseconds
    }
}
month = { $month ->
    [1] January
    [2] February
    [3] March
    [4] April
    [5] May
    [6] June
    [7] July
    [8] August
    [9] September
    [10] October
    [11] November
   *[12] December
}

## Only in this file

# A sentence that is never translated.
english = { $text }

## Events

created = A new game is set up.
created_with_invitation = A new game is set up, and begins once the invitation is accepted.
created_with_invitation_for_later = A new game is set up, and begins once the invitation is accepted, but not before { $day } { month } { $year } at { $hour }:{ $minute } UTC.
created_for_later = A new game is set up, and begins on { $day } { month } { $year } at { $hour }:{ $minute } UTC.
joined = { side } joins the game.
began = The game begins.
began_with_random_colors = The game begins, with colours drawn at random.
began_with_lot = The game begins: White has won the drawing of lots, and chooses a colour.
color_chosen = The winner of the lot chooses { side }.
moved = { side } plays { $san }.
draw_offered = { side } offers a draw.
takeback_offered = { side } asks to take a move back.
takeback_of_both_offered = { side } asks to take back each side's last move.
adjournment_offered = { side } offers to adjourn the game.
offer_declined = { $offer ->
    [draw] { side } declines the draw.
    [takeback] { side } declines the takeback.
   *[adjournment] { side } declines the adjournment.
}
claim_rejected = { side }'s claim of a draw is not valid.
taken_back = The last move is taken back.
both_taken_back = Each side's last move is taken back.
taken_back_by_arbiter = { $plies ->
    [one] The arbiter takes back the last move.
   *[other] The arbiter takes back the last { $plies } half-moves.
}
reopened = The arbiter reopens the game, which is paused for now.
reopened_earlier = { $plies ->
    [one] The arbiter takes back the last move and reopens the game, which is paused for now.
   *[other] The arbiter takes back the last { $plies } half-moves and reopens the game, which is paused for now.
}
touched = { side } touches the piece on { $square }.
# J'adoube: setting a piece straight, with no duty to move it.
adjusted = { side } adjusts the piece on { $square }.
sealing_started = The game will be adjourned once the player to move has sealed a move.
move_sealed = { side } seals a move, and the game is adjourned.
ready_to_resume = { side } is ready to resume.
paused = The arbiter pauses the game.
resumed = The game is resumed.
# Leave is a correspondence player's holiday from the clock.
leave_started = { side } goes on leave.
leave_started_until = { side } goes on leave until { $day } { month } { $year } at { $hour }:{ $minute } UTC.
leave_ended = { side }'s leave ends.
leave_added = { side } gains { duration } of leave.
warned = The arbiter warns { side }.
time_added = { side } gains { duration }.
time_removed = { side } loses { duration }.
clock_placed_by_arbiter = { $hand ->
    [left] The arbiter places the clock on White's left.
   *[right] The arbiter places the clock on White's right.
}
clock_placed_by_black = { $hand ->
    [left] Black places the clock on White's left.
   *[right] Black places the clock on White's right.
}
outage_credited = { side } gains { duration }, to make up for an outage of the service.
outage_credited_to_first_move = { side } gains { duration } for their first move, to make up for an outage of the service.
low_time = { side } has { duration } left.
player_renamed = { side } has a new name.
player_erased = { side }'s personal details are erased.

## Outcomes, where the side is the winner

outcome = { $reason ->
    [checkmate] { side } wins by checkmate.
    [resignation] { side } wins by resignation.
    [timeout] { side } wins on time.
    [disqualification] { side } wins by disqualification of the opponent.
    [illegal_sealed_move] { side } wins, as the sealed move is illegal.
    [stalemate] The game is drawn by stalemate.
    [agreement] The game is drawn by agreement.
    [threefold_repetition] The game is drawn by threefold repetition.
    [fifty_moves] The game is drawn by the fifty-move rule.
    [fivefold_repetition] The game is drawn by fivefold repetition.
    [seventy_five_moves] The game is drawn by the seventy-five-move rule.
    [insufficient_material] The game is drawn: neither side has enough pieces to checkmate.
    [dead_position] The game is drawn: no series of legal moves leads to checkmate.
    [timeout_no_mate_possible] The game is drawn: time ran out, but the opponent cannot checkmate.
    [resignation_no_mate_possible] The game is drawn: a player resigned, but the opponent cannot checkmate.
    [arbiter_decision] { $result ->
        [win] { side } wins by the arbiter's decision.
        [draw] The game is drawn by the arbiter's decision.
        [half_point] { side } gets half a point and the opponent none, by the arbiter's decision.
       *[both_lose] Both players lose by the arbiter's decision.
    }
    [recorded] { $result ->
        [win] { side } wins, as recorded.
        [draw] The game is drawn, as recorded.
        [half_point] { side } gets half a point and the opponent none, as recorded.
       *[both_lose] Both players lose, as recorded.
    }
    [aborted] The game is aborted.
    [no_show] The game is aborted: a first move was not made in time.
    [declined] The game is aborted: the invitation was declined.
    [expired] The game is aborted: the invitation has expired.
   *[other] The game has ended.
}
outcome_amended = The result is amended: { outcome }
# The side is the one that didn't come.
no_show = The game is aborted: { side } did not start to play in time.
invitation_withdrawn = The invitation is withdrawn, so there will be no game.

## Refusals of any action

game_over = { $reason ->
    [checkmate] The game is over: { side } won by checkmate.
    [resignation] The game is over: { side } won by resignation.
    [timeout] The game is over: { side } won on time.
    [disqualification] The game is over: { side } won by disqualification of the opponent.
    [illegal_sealed_move] The game is over: { side } won, as the sealed move is illegal.
    [stalemate] The game is over: it was drawn by stalemate.
    [agreement] The game is over: it was drawn by agreement.
    [threefold_repetition] The game is over: it was drawn by threefold repetition.
    [fifty_moves] The game is over: it was drawn by the fifty-move rule.
    [fivefold_repetition] The game is over: it was drawn by fivefold repetition.
    [seventy_five_moves] The game is over: it was drawn by the seventy-five-move rule.
    [insufficient_material] The game is over: it was drawn, as neither side has enough pieces to checkmate.
    [dead_position] The game is over: it was drawn, as no series of legal moves leads to checkmate.
    [timeout_no_mate_possible] The game is over: it was drawn, as time ran out, but the opponent cannot checkmate.
    [resignation_no_mate_possible] The game is over: it was drawn, as a player resigned, but the opponent cannot checkmate.
    [arbiter_decision] { $result ->
        [win] The game is over: { side } won by the arbiter's decision.
        [draw] The game is over: it was drawn by the arbiter's decision.
        [half_point] The game is over: { side } got half a point and the opponent none, by the arbiter's decision.
       *[both_lose] The game is over: both players lost by the arbiter's decision.
    }
    [recorded] { $result ->
        [win] The game is over: { side } won, as recorded.
        [draw] The game is over: it was drawn, as recorded.
        [half_point] The game is over: { side } got half a point and the opponent none, as recorded.
       *[both_lose] The game is over: both players lost, as recorded.
    }
    [aborted] The game is over: it was aborted.
    [no_show] The game is over: it was aborted, as a first move was not made in time.
    [declined] The game is over: it was aborted, as the invitation was declined.
    [expired] The game is over: it was aborted, as the invitation has expired.
   *[other] The game is over.
}
outdated = The game has changed since you last saw it.
stale_ply = The game is at half-move { $ply }, and this was meant for half-move { $expected }.
stale_position = The game is in another position than this was meant for.
not_while_waiting = That can't be done now: the game is waiting for a player to join.
not_before_start = That can't be done now: the game begins on { $day } { month } { $year } at { $hour }:{ $minute } UTC.
not_while_choosing_color = That can't be done now: the winner of the lot has yet to choose a colour.
not_while_active = That can't be done now: the game is in play.
not_while_sealing = That can't be done now: a move is to be sealed.
not_while_adjourned = That can't be done now: the game is adjourned.
not_while_paused = That can't be done now: the arbiter has paused the game.
not_your_turn = It is { side }'s turn.
time_is_up = Your time is up. Only a move that was made in time can still count.
players_only = Only a player may do that.
rulings_by_arbiter_only = Only the arbiter makes rulings.
too_many_actions = You have made 1,000 actions other than moves in this game, the most allowed.
too_many_notes = You have made 1,000 notes and other actions in this game, the most allowed. Send the move without its note.
notes_too_long = Your notes in this game would pass 64 KiB, the most allowed. Send that again without its note.

## Beginning and aborting

seat_taken = That seat has been taken already.
seat_against_yourself = You can't take a seat against yourself.
already_joined = You are in this game already, and it is waiting for your opponent.
opponent_chooses_color = Your opponent won the lot and chooses the colour.
only_arbiter_aborts = Under strict rules only the arbiter aborts a game.
too_late_to_abort = Both players have moved. Resign or offer a draw instead.
start_out_of_range = Choose a start that lies in the future and within a year, such as { $example }.

## Moving

too_many_plies = A game holds 18,000 half-moves at most.
no_piece_to_touch = There is no piece on { $square }.
touch_move = A touched piece must be moved or captured: { $moves }.

## Conditional moves, where a line is a series of moves with the player's replies

lines_on_your_turn = It is your move. Conditional moves are set while you wait.
too_many_lines = There may be { $lines } lines of { $plies } half-moves at most.
in_line = Line { $line }, half-move { $ply }: { $refusal }
line_unpaired = Line { $line } must pair each of your opponent's moves with your reply.
any_move_misplaced = In line { $line }, the * for any move may stand only for your opponent's last one.
lines_disagree = Line { $line } answers a position differently from line { $other_line }.
premove_needs_squares = A premove must name both squares, as in g1f3, or e1g1 to castle.
premove_needs_promotion = A premove must name the piece that the pawn becomes, as in { $uci }.

## Offers and claims

offer_stands = { $offer ->
    [draw] The draw offer still stands.
    [takeback] The request for a takeback still stands.
   *[adjournment] The adjournment offer still stands.
}
no_offer = { $offer ->
    [draw] Your opponent has no draw offer standing.
    [takeback] Your opponent has no request for a takeback standing.
   *[adjournment] Your opponent has no adjournment offer standing.
}
draw_too_early = A draw can be offered once both players have moved.
draw_before_move = In this game no draw may be offered before move { $number }.
draw_offered_in_this_position = You have offered a draw in this position. Wait for the next move.
own_draw_offer_stands = Your draw offer still stands. Send the move without another.
claim_forfeited = You have touched a piece, so you can't claim on this move.
claim_not_valid = That draw can't be claimed. { claim-progress }
claim_not_valid_after_move = That draw can't be claimed now or after that move. { claim-progress }
claim-progress = The position has stood { $repetitions } of the 3 times needed, and { $plies } of 100 half-moves have passed with no capture or pawn move.
no_takebacks = This game is played without takebacks.
nothing_to_take_back = You have no move to take back.
takeback_leaves_no_time = After the arbiter's penalty, that would leave a player with no time.

## Breaks, leave and the clock

break_out_of_range = Choose a time to resume that lies in the future and within a year, such as { $example }.
already_ready_to_resume = You have asked to resume. Now your opponent must.
leave_out_of_range = Choose an end of the leave that lies in the future and within ten years, such as { $example }.
already_on_leave = You are on leave already.
no_leave = You have no leave to take in this game.
not_on_leave = You are not on leave.
no_clock = This game has no clock.
white_does_not_place_clock = The arbiter or Black places the clock.
clock_already_placed = The arbiter has placed the clock.
too_much_time_removed = { side } has only about { duration } left. Use a shorter duration, such as { $example }, or end the game by declaring its result.

## Going back

too_few_plies_played = You can't take back more half-moves than have been played ({ $plies }).
too_many_plies_undone = The arbiter may take back at most 1,000 half-moves in one game.
reopening_needs_plies = The game would be over in that position. Say how many half-moves to take back so that play can go on.
reopening_needs_duration = { side } has run out of time. Say how much time they should have left.
reopening_with_no_flag_fallen = No flag has fallen in this game. Reopen it without a duration, and add time afterwards if need be.
reopening_of_game_never_begun = This game never began, so it can't be reopened.
reopening_of_game_played_elsewhere = This game was played elsewhere, so it can't be reopened here.
reopening_with_erased_player = A player of this game has been erased, so it can't be reopened.

## Rematches

rematch_too_early = A rematch can be offered once this game is over.
rematch_not_in_rules = This game's rules don't let you offer a rematch.
rematch_of_game_never_begun = This game never began, so it has no rematch.
rematch_of_game_played_elsewhere = This game was played elsewhere, so it has no rematch here.
rematch_with_erased_player = A player of this game has been erased, so it has no rematch.
rematch_without_creator = Whoever created this game may no longer create games here, so it has no rematch.
rematch_not_offered = No rematch has been offered.
rematch_already_offered = A rematch has been offered already.
rematch_awaits_opponent = The rematch is waiting for your opponent's answer.
rematch_begun = The rematch has begun already.
rematch_ended = The rematch has ended already.
rematch_deleted = The rematch has been deleted.

## Durations and time controls, whose examples are typed the same in every language

duration_unreadable = Write a duration as a number and a unit (ms, s, m, h or d), such as 90s, 1h30m or 3d.
duration_too_long = A duration is ten years (3653d) at most.
control_unreadable = Write a time control like 10m, 5m+3s, 5m delay 3s, 40/90m+30s:30m+30s or 3d/move.
control_without_time = A clock needs some time on it, as in 1m or 5s+1s. For no clock, give no time control.
control_with_space = Put a plus before an increment, as in 5+3. Write one time with no space in it, as in 5m30s.
control_with_too_many_periods = A time control has { $max } periods at most, such as 40/90m:30m.
control_move_count = A period's move count is from 1 to { $max }, as in 40/90m.
control_colon = A colon separates periods, and each but the last needs a move count, as in 40/90m:30m. One time in two units is written like 1h30m.
control_misspelt_delay = A d means days. For a delay in seconds, write { $example }. A bonus of days needs a time in hours or days before it.
control_misspelt_period = A plus adds time after every move. Write { $as_period } for that time once more for the rest of the game, or { $as_increment } for an increment.
control_only_delay = A delay with no other time is the same time for each move. Write { $example }.
control_in_days = Write { $each_move } for that time on each move, or { $whole_game } for the whole game.
control_per_move_without_unit = The time { $number } has no unit. Write { $number }d/move for days or { $number }s/move for seconds.
control_without_unit = The time { $number } has no unit. Write { $minutes } for minutes or { $seconds } for seconds.
period_without_unit = The time { $number } has no unit, and { $moves } counts moves. { $choices ->
    [2] Write { $minutes } for minutes or { $seconds } for seconds.
    [3] Write { $minutes } for minutes, { $seconds } for seconds or { $days } for days.
   *[4] Write { $minutes } for minutes, { $seconds } for seconds, { $hours } for hours or { $days } for days.
}

## Typed moves

unreadable_move = That doesn't read as a move. Write one like e4, { $knight_move }, g1f3, { $promotion } or O-O.
two_moves = That reads as two moves. Send only your own.

ambiguous_pieces = That could mean the { piece } on { $from } or the { other-piece } on { $other_from }. Give both squares, as in { $uci }.
ambiguous_among_many = That could mean any of the pieces on { $squares }. Give both squares, as in { $uci }.
ambiguous_capture = That could mean more than one capture by the { piece } on { $from }. Give both squares, as in { $uci }.
ambiguous_promotion = That last letter could mean two pieces. Write { $uci } for a { piece }, or { $other_uci } for a { other-piece }.
ambiguous_castling = You can castle on both sides. Write O-O for kingside, or O-O-O for queenside.
promotion_required = Say whether the pawn becomes a queen, rook, bishop or knight, as in { $example }.

castling_right_lost = You can't castle { wing }: the king or that rook has moved or is gone.
castling_rights_lost = You can't castle: the king has moved, or each rook has moved or is gone.
castling_never_allowed = You can't castle { wing }: the FEN that this game began from gave no such right.
castling_never_allowed_either_way = You can't castle on either side: the FEN that this game began from gave no such right.
castling_blocked = You can't castle { wing } while a piece is in the way.
castling_in_check = You can't castle while your king is in check.
castling_through_check = You can't castle { wing }: your king would cross or land on an attacked square.
castling_captures_nothing = Castling captures nothing, so it takes no capture sign.
meant_as_castling = The king on { $from } can't step to { $to }. To castle, write O-O or O-O-O.

no_piece_of_yours = You have no piece on { $square }.
no_such_piece = You have no { piece }.
no_such_piece_on_square = You have no { piece } on { $square }.
no_such_piece_on_file = You have no { piece } on the { $file }-file.
no_such_piece_on_rank = You have no { piece } on rank { $rank }.
opponents_piece = The { piece } on { $from } is your opponent's.

cannot_reach = The { piece } on { $from } can't move to { $to }.
none_can_reach = None of your { pieces } can move to { $to }.
no_promotion = Only a pawn that reaches the last rank is promoted.
path_blocked = The { piece } on { $from } can't get to { $to }: the { other-piece } on { $other_square } is in the way.
pawn_blocked = The pawn on { $from } is blocked by the { piece } on { $to }: pawns capture diagonally.
own_piece_on_target = Your own { piece } stands on { $to }.

no_such_capture = You have no move that makes that capture.
not_en_passant = That is no capture en passant. Only a pawn makes one, on a pawn that has just moved two squares and stands beside it.
nothing_to_capture = There is nothing to capture on { $to }.
nothing_for_pawn_to_capture = A pawn moves diagonally only to capture, and there is nothing to capture on { $to }.
no_such_piece_to_capture = There is no { piece } to capture on { $to }.

king_into_check = Your king would be in check on { $to }.
still_in_check = Your king is in check, and that move doesn't get it out.
pinned = The { piece } on { $from } is pinned to your king.

## FENs, where the quoted text is what was typed

fen_empty = The FEN is empty.
fen_too_long = The FEN is longer than { $max } characters.
fen_extra_fields = The FEN has more than its six fields.
fen_ranks = { $count ->
    [one] The board has 1 rank and needs 8, separated by slashes.
   *[other] The board has { $count } ranks and needs 8, separated by slashes.
}
fen_rank_length = { $count ->
    [one] Rank { $rank } describes 1 square and needs 8.
   *[other] Rank { $rank } describes { $count } squares and needs 8.
}
fen_symbol = Rank { $rank } holds { $quoted }, which is neither a piece (KQRBNP, kqrbnp) nor a count from 1 to 8.
fen_turn = The side to move is { $quoted }, and must be w or b.
fen_castling = The castling rights { $quoted } must be - or letters from KQkq, each at most once.
fen_en_passant = The en passant field { $quoted } must be - or a square such as e3.
fen_halfmove_clock = The halfmove clock is { $quoted }, and must be a whole number from 0 to { $max }.
fen_move_number = The move number is { $quoted }, and must be a whole number from 0 to { $max }.
fen_kings = { side } has { $count } kings and needs exactly one.
fen_too_many_men = { side } has { $count } pieces and pawns, and 16 is the most.
fen_too_many_pawns = { side } has { $count } pawns, and 8 is the most.
fen_pawn_on_back_rank = The pawn on { $square } stands on the first or last rank.
fen_kings_touch = The kings stand next to each other.
fen_waiting_side_in_check = { side } is in check, but it is the other side's move.
fen_impossible_check = The king is in check from more than two pieces, which no move can bring about.
fen_stale_castling = { side } has a castling right, but the king or that rook is not on its starting square.

## Access, limits and fields

no_such_game = There is no such game.
no_rematch = This game has no rematch.
not_a_player = You are not a player in this game.
arbiter_only = Only the arbiter may do that.
only_for_yourself = You can act only for yourself.
not_open_to_spectators = This game is not open to spectators.
wrong_token = That token is not for this game, or has been revoked.
rematch_token_revoked = Your token for the rematch has been revoked.
player_key_expired = That player key has expired.
player_key_revoked = That player key has been revoked.
too_busy = The service is too busy for that right now. Try again shortly.
too_many_games = Without an API key, { $per_minute } games a minute may be created from one address, imported ones included.
storage_spent = Without an API key, one address may store { $mebibytes } MiB a day. Games that have begun can still be played out, with no notes.

square_unreadable = A square is written like e4.
date_unreadable = Write a date and a time with its zone, such as 2030-01-31T18:00:00Z.
name_too_long = A name may have { $max } characters at most.
note_too_long = A note may have { $max } characters at most.

## The page: everywhere
## The page fills in the variables of these itself, so none can be selected on.

page_loading = Loading…
page_needs_javascript = This page needs JavaScript.
page_failed = The page could not start. Load it again. If that doesn't help, this browser is too old: use Safari 16, Chrome 110, Firefox 121 or a later one.
page_no_answer = No answer from the service. Trying again…
page_offline = You are offline. Trying again…
page_unsent = Not sent yet. Keep this page open…
page_try_again = That didn't get through. Try again.
page_cancel = Cancel
page_copy = Copy
page_copied = Copied
# The link's text, where the page can't copy it.
page_selected = Selected
page_share = Share
page_optional = Optional
page_your_name = Your name
page_white = White
page_black = Black
# One who has no name, and no colour yet.
page_player = Player
page_untimed = Untimed
page_per_move = { $time } a move
page_days = { $days }d
page_hours = { $hours }h
page_strict = Strict rules

## The page: starting a game

page_play_a_friend = Play a friend
page_play_a_friend_explanation = You get a link to send. Neither of you needs an account.
page_time = Time
page_blitz = Blitz
page_rapid = Rapid
page_classical = Classical
page_three_days = 3 days
# Stands under "3 days".
page_a_move = a move
page_other_time = Other
page_time_control = Time control
page_you_play = You play
page_random = Random
page_allow_takebacks = Allow takebacks
page_start_game = Start the game
page_by_invitation = Games are by invitation
page_by_invitation_explanation = Creating a game here takes an API key. Ask whoever runs this service for a link to your game.

## The page: the way back to a game

page_your_games = Your games
page_a_game = A game of chess
page_against = Against { $name }
page_move_by = Move by { $date }
page_offer_to_answer = You have an offer to answer
page_seat_lost = Your link no longer lets you play
page_own_link = Your own link
page_save_reason = A browser can forget your seat. Save your own link, so that you can always come back.
page_save_link = Save my link
page_save_heading = Your way back to this game
page_save_advice = Put this link in your notes, or send it to yourself. It works on any device. Give it to nobody else: whoever has it plays as you.
page_saved = I have saved it
page_later = Later
page_forget = Forget
page_ask_forget = Forget this game in this browser?
page_forget_warning = That doesn't end the game or stop a clock. Only your own link can bring your seat back.

## The page: links that lead nowhere

page_go_home = Go to the start page
page_wrong_link = There is no game at this link
page_wrong_link_explanation = It may have been cut short: ask for it again. If it is whole, the game has been deleted.
page_deleted = This game has been deleted
page_deleted_explanation = Whoever runs it has removed it, with all its moves.
page_hidden = This game is not open to spectators
page_hidden_explanation = If you play in it, open your own link. Some games open to all once they are over.
page_locked = This link doesn't open the game
page_locked_explanation = It is damaged or revoked, or an invitation that has been used. Ask whoever sent it for a new one.
page_link_refused = This link is damaged or revoked, so you are only watching. Ask whoever sent it for a new one.
page_link_used = This link is a used invitation, or is damaged or revoked, so you are only watching. If you have joined, open the link that you saved, or the browser that you joined in.

## The page: invitations

page_friend_link = Send your friend this invitation. It works once.
page_you_are_invited = You are invited to play
page_own_invitation = This is the invitation that you made. If you join, your friend can't.
page_open_your_invitation = You are watching. To play, open the link that you were sent, or ask for it.
page_waiting_for_opponent = Waiting for your opponent
page_waiting_for_one = Waiting for a player to join
page_waiting_for_both = Waiting for both players
page_begins_at = The game begins { $date }
page_invitation_expires = The invitation runs out on { $date }.
page_first_move_by = With no first move by { $date }, the game is called off.
page_colors_to_be_drawn = Colours are drawn when the game begins.
page_join = Join the game
page_decline = Decline
page_ask_decline = Decline the invitation?
page_withdraw = Withdraw
page_ask_withdraw = Withdraw the invitation?
page_invitation_withdrawn = The invitation was withdrawn.
page_never_began = Nothing was played, and there is no result. To play, you need a new invitation.
page_you_won_lot = You won the lot
page_lot_winner_chooses = The winner of the lot is choosing a colour
page_choose_color = Choose your colour.
page_play_white = Play White
page_play_black = Play Black

## The page: how the game stands

page_your_move = Your move
page_white_to_move = White to move
page_black_to_move = Black to move
# The text is one of the three above.
page_in_check = { $text }, in check
page_is_adjourned = The game is adjourned
page_is_paused = The game is paused
page_resumes_by = Play resumes by { $date }.
page_time_is_up = No result yet
page_result_unconfirmed = The clock here has run out, but the service has yet to say how the game stands.
page_overtaken = The game changed before that arrived, so it wasn't done.
page_arbiter_note = The arbiter's note: { $note }
page_you_are_arbiter = You have the arbiter's link. Rulings are made through the API.
page_tag_you = you
page_tag_invited = invited
page_tag_on_leave = on leave

## The page: moving

page_move = Move
page_move_hint = Type a move, like e4
page_add_note = Add a note to your next move
page_note_label = A note for your opponent. Spectators don't see it.
page_promote_to = Promote to
page_premove = Premove
page_premove_hint = Two squares, like g1f3
page_premove_needs_squares = It isn't your move. A premove names both squares, like g1f3.
page_premove_impossible = You have no piece that could go from { $from } to { $to }.
page_premove_held = Your premove is { $from } to { $to }.
page_premove_sending = Sending your premove, { $from } to { $to }…
page_premove_cancelling = Cancelling your premove. Until that gets through, it may still be played.
page_cancel_premove = Cancel premove

## The page: offers, claims and endings

page_offer_draw = Offer draw
page_you_offered_draw = You have offered a draw.
page_opponent_offers_draw = Your opponent offers a draw.
page_title_draw = Draw offered
page_accept_draw = Accept draw
page_decline_draw = Decline draw
page_take_back = Take back
page_you_offered_takeback = You have asked for a takeback.
page_opponent_offers_takeback = Your opponent asks to take a move back.
page_title_takeback = Takeback asked for
page_accept_takeback = Accept takeback
page_decline_takeback = Decline takeback
page_can_claim_threefold_repetition = You can claim a draw by threefold repetition.
page_can_claim_fifty_moves = You can claim a draw by the fifty-move rule.
page_ask_claim = Claim a draw with { $move }?
page_claim_draw = Claim draw
page_play_on = Move and play on
page_resign = Resign
page_ask_resign = Resign the game?
page_abort = Abort
page_ask_abort = Abort the game? It will have no result.
page_new_game = New game
page_offer_rematch = Offer rematch
page_opponent_offers_rematch = You are offered a rematch.
page_title_rematch = Rematch offered
page_accept_rematch = Accept rematch
page_decline_rematch = Decline rematch
page_rematch_waits = The rematch is waiting for your opponent.
page_rematch_exists = This game has a rematch.
page_go_to_rematch = Go to rematch
page_rematch_declined = Your opponent declined the rematch. To play again, you need a new game.
page_rematch_called_off = There will be no rematch. To play again, you need a new game.

## The page: adjournments and leave

page_adjourn = Adjourn
page_ask_adjourn = Offer to adjourn?
page_resume_by = Resume by (in a week, if left blank)
page_offer = Offer
page_you_offered_adjournment = You have offered to adjourn.
page_opponent_offers_adjournment = Your opponent offers to adjourn until { $date }.
page_title_adjournment = Adjournment offered
page_accept_adjournment = Accept adjournment
page_decline_adjournment = Decline adjournment
page_seal_your_move = Seal your move
page_white_seals = White is sealing a move
page_black_seals = Black is sealing a move
page_how_to_seal = Make it as usual. Your opponent won't see it until the game resumes.
page_seal = Seal
page_ask_seal = Seal { $move }?
page_seal_is_final = It is played when the game resumes, and can't be changed.
page_you_sealed = You have sealed { $move }.
page_resume = Resume
page_resume_when_ready = The game goes on once you are both ready.
page_resume_at_once = Your opponent is ready, so the game goes on as soon as you are.
page_resume_warning = Your clock may then start while you are away.
page_you_are_ready = You are ready. The game goes on as soon as your opponent is.
page_go_on_leave = Go on leave
page_ask_leave = Go on leave? You have { $time } of it.
page_leave_until = Until (when you end it or move, if left blank)
page_end_leave = End leave
page_white_on_leave = White is on leave until { $date }.
page_black_on_leave = Black is on leave until { $date }.

## The page: the list of moves

page_moves = Moves
page_no_moves = No moves yet
page_starting_position = Starting position
page_previous_move = Previous move
page_next_move = Next move
page_latest_move = Latest move
page_flip = Flip the board
page_after_move = After { $move }
page_back_to_clock = Back: your clock runs
page_back_to_game = Back to the game
page_watch_link = Link for spectators
page_download = Download

## The page: for a screen reader

page_board_label = Board. Use the arrow keys, and Enter to pick a piece up and put it down.
page_moves_label = Move list. Step with the left and right arrow keys.
page_move_label = Move { $number }, { $side }: { $move }
page_events = Events
page_clock_of = Clock: { $name }
page_captured = Has captured: { $pieces }
page_square_empty = empty
page_square_last = last move
page_square_check = in check
page_square_selected = selected
page_square_target = can move here
page_square_premove = premove
page_square_touched = touched
page_pawn = Pawn
page_knight = Knight
page_bishop = Bishop
page_rook = Rook
page_queen = Queen
page_king = King
page_white_pawn = white pawn
page_white_knight = white knight
page_white_bishop = white bishop
page_white_rook = white rook
page_white_queen = white queen
page_white_king = white king
page_black_pawn = black pawn
page_black_knight = black knight
page_black_bishop = black bishop
page_black_rook = black rook
page_black_queen = black queen
page_black_king = black king
