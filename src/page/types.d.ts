// The API's objects, generated from its OpenAPI document, as the page asks for them.

import type { components } from "skak-api";

type Schemas = components["schemas"];

export type Color = "white" | "black";
export type Role = Color | "arbiter";
export type Kind = "pawn" | "knight" | "bishop" | "rook" | "queen" | "king";
export type Piece = { color: Color; kind: Kind };

/** What `include=details` adds to a move. */
type Details = {
  piece: Kind;
  from: string;
  to: string;
  promotion: Kind | null;
  captured: { piece: Kind; square: string } | null;
  rook: { from: string; to: string } | null;
  fen: string;
};

export type LegalMove = Schemas["LegalMove"] & Details;
export type Move = Schemas["Move"] & Details;
export type NotedMove = Move & { note: string | undefined };
export type Game = Omit<Schemas["Game"], "legal_moves" | "last_move"> & {
  legal_moves: LegalMove[];
  last_move: Move | null;
};
export type GameEvent = Omit<Schemas["Event"], "move"> & { move?: Move };
export type Update = { game: Game; events: GameEvent[]; token?: string };

export type Clock = Schemas["Clock"];
export type CreatedGame = Schemas["CreatedGame"];
export type GameRequest = Schemas["GameRequest"];
export type Problem = Schemas["Problem"];
export type PlainGame = Schemas["Game"];
export type PlainMove = Schemas["Move"];
export type Rematch = Schemas["Rematch"];
