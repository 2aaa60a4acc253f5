//! What is said of a game's events and outcome, and of the actions that it refuses.

use super::{ClockSide, Moment, OfferKind, Outcome, TimeSpan, TimeSpanError};
use crate::chess::{Color, Score, Square};
use crate::language::{Message, MovesToType, PlayedMove, Variable, messages};

messages! {
    // Events
    created();
    created_with_invitation();
    created_with_invitation_for_later(start: Moment);
    created_for_later(start: Moment);
    joined(side: Color);
    began();
    began_with_random_colors();
    began_with_lot();
    color_chosen(side: Color);
    moved(side: Color, san: PlayedMove);
    draw_offered(side: Color);
    takeback_offered(side: Color);
    takeback_of_both_offered(side: Color);
    adjournment_offered(side: Color);
    offer_declined(side: Color, offer: OfferKind);
    claim_rejected(side: Color);
    taken_back();
    both_taken_back();
    taken_back_by_arbiter(plies: u32);
    reopened();
    reopened_earlier(plies: u32);
    touched(side: Color, square: Square);
    adjusted(side: Color, square: Square);
    sealing_started();
    move_sealed(side: Color);
    ready_to_resume(side: Color);
    paused();
    resumed();
    leave_started(side: Color);
    leave_started_until(side: Color, until: Moment);
    leave_ended(side: Color);
    leave_added(side: Color, time: TimeSpan);
    warned(side: Color);
    time_added(side: Color, time: TimeSpan);
    time_removed(side: Color, time: TimeSpan);
    clock_placed_by_arbiter(hand: ClockSide);
    clock_placed_by_black(hand: ClockSide);
    outage_credited(side: Color, time: TimeSpan);
    outage_credited_to_first_move(side: Color, time: TimeSpan);
    low_time(side: Color, time: TimeSpan);
    player_renamed(side: Color);
    player_erased(side: Color);

    // Outcomes
    outcome(outcome: Outcome);
    outcome_amended(outcome: Outcome);
    no_show(side: Color);
    invitation_withdrawn();

    // Refusals of any action
    game_over(outcome: Outcome);
    outdated();
    stale_ply(ply: u32, expected: u32);
    stale_position();
    not_while_waiting();
    not_before_start(start: Moment);
    not_while_choosing_color();
    not_while_active();
    not_while_sealing();
    not_while_adjourned();
    not_while_paused();
    not_your_turn(side: Color);
    time_is_up();
    players_only();
    rulings_by_arbiter_only();
    too_many_actions();
    too_many_notes();
    notes_too_long();

    // Beginning and aborting
    start_out_of_range(example: String);
    seat_taken();
    seat_against_yourself();
    already_joined();
    opponent_chooses_color();
    only_arbiter_aborts();
    too_late_to_abort();

    // Moving
    too_many_plies();
    no_piece_to_touch(square: Square);
    touch_move(moves: MovesToType);

    // Conditional moves
    lines_on_your_turn();
    too_many_lines(lines: usize, plies: usize);
    in_line(line: usize, ply: usize, refusal: Message);
    line_unpaired(line: usize);
    any_move_misplaced(line: usize);
    lines_disagree(line: usize, other_line: usize);
    premove_needs_squares();
    premove_needs_promotion(uci: String);

    // Offers and claims
    offer_stands(offer: OfferKind);
    no_offer(offer: OfferKind);
    draw_too_early();
    draw_before_move(number: u32);
    draw_offered_in_this_position();
    own_draw_offer_stands();
    claim_forfeited();
    claim_not_valid(repetitions: u32, plies: u32);
    claim_not_valid_after_move(repetitions: u32, plies: u32);
    no_takebacks();
    nothing_to_take_back();
    takeback_leaves_no_time();

    // Breaks, leave and the clock
    break_out_of_range(example: String);
    already_ready_to_resume();
    leave_out_of_range(example: String);
    already_on_leave();
    no_leave();
    not_on_leave();
    no_clock();
    white_does_not_place_clock();
    clock_already_placed();
    too_much_time_removed(side: Color, time: TimeSpan, example: String);

    // Going back
    too_few_plies_played(plies: u32);
    too_many_plies_undone();
    reopening_needs_plies();
    reopening_needs_duration(side: Color);
    reopening_with_no_flag_fallen();
    reopening_of_game_never_begun();
    reopening_of_game_played_elsewhere();
    reopening_with_erased_player();

    // Rematches
    rematch_too_early();
    rematch_not_in_rules();
    rematch_of_game_never_begun();
    rematch_of_game_played_elsewhere();
    rematch_with_erased_player();
    rematch_without_creator();
    rematch_not_offered();
    rematch_already_offered();
    rematch_awaits_opponent();
    rematch_begun();
    rematch_ended();
    rematch_deleted();

    // Durations and time controls
    duration_unreadable();
    duration_too_long();
    control_unreadable();
    control_without_time();
    control_with_space();
    control_with_too_many_periods(max: usize);
    control_move_count(max: u32);
    control_colon();
    control_misspelt_delay(example: String);
    control_misspelt_period(as_period: String, as_increment: String);
    control_only_delay(example: String);
    control_in_days(each_move: String, whole_game: String);
    control_per_move_without_unit(number: String);
    control_without_unit(number: String, minutes: String, seconds: String);
    /// `choices` is how many of the four spellings, in this order, are worth offering.
    period_without_unit(
        number: String,
        moves: u32,
        choices: u32,
        minutes: String,
        seconds: String,
        days: String,
        hours: String
    );
}

impl TimeSpanError {
    pub fn message(self) -> Message {
        match self {
            Self::Unreadable => duration_unreadable(),
            Self::TooLong => duration_too_long(),
        }
    }
}

/// As `count` and `unit`.
impl Variable for TimeSpan {
    fn add_to(self, message: Message, _: &'static str) -> Message {
        let (count, unit) = self.in_largest_exact_unit();
        message.with("count", count).with("unit", unit)
    }
}

/// As `year`, `month`, `day`, `hour` and `minute`, in UTC. The last two have two digits.
impl Variable for Moment {
    fn add_to(self, message: Message, _: &'static str) -> Message {
        let civil = self.civil();
        message
            .with("year", i64::from(civil.year()))
            .with("month", i64::from(civil.month()))
            .with("day", i64::from(civil.day()))
            .with("hour", format!("{:02}", civil.hour()))
            .with("minute", format!("{:02}", civil.minute()))
    }
}

/// As `reason`, `result`, and `side` if only one side scores.
impl Variable for Outcome {
    fn add_to(self, message: Message, _: &'static str) -> Message {
        let reason = serde_plain::to_string(&self.reason).unwrap_or_default();
        let message = message.with("reason", reason);
        match self.score {
            Score::Win(winner) => message.with("result", "win").with("side", winner),
            Score::Draw => message.with("result", "draw"),
            Score::HalfPoint(side) => message.with("result", "half_point").with("side", side),
            Score::BothLose => message.with("result", "both_lose"),
            Score::Unscored => message.with("result", "unscored"),
        }
    }
}

impl Variable for OfferKind {
    fn add_to(self, message: Message, name: &'static str) -> Message {
        match self {
            Self::Draw => message.with(name, "draw"),
            Self::Takeback => message.with(name, "takeback"),
            Self::Adjournment => message.with(name, "adjournment"),
        }
    }
}

impl Variable for ClockSide {
    fn add_to(self, message: Message, name: &'static str) -> Message {
        match self {
            Self::WhiteLeft => message.with(name, "left"),
            Self::WhiteRight => message.with(name, "right"),
        }
    }
}
