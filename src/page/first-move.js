// A player who invites may be away when the other comes.

/**
 * With any `first_move_within`, a flag that falls before a player's first move gives no result.
 * This is long, so that it hurries nobody whose clock doesn't.
 */
export const FIRST_MOVE_WITHIN = "7d";
