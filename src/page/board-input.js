// Pointing at the board: by click or tap, by dragging, and by keyboard.

/** @import { Board } from "./board.js" */

/**
 * @typedef {object} Listener
 * @property {(square: string) => void} onChoose A click, a tap, or Enter.
 * @property {(square: string) => void} onLift
 * @property {(square: string | undefined) => void} onDrop Undefined if it was off the board.
 * @property {() => void} onCancel
 */

/** A finger that taps slips a little. */
const TAP_PIXELS = 16;

/** A piece follows the pointer sooner than that, so that a drag doesn't seem to stick. */
const FOLLOW_PIXELS = 4;

/** A click that comes sooner after a pointer's release belongs to that. */
const CLICK_MS = 500;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {Board} board
 * @param {Listener} listener
 */
export function listenTo(board, listener) {
  const { element } = board;
  let releasedAt = Number.NEGATIVE_INFINITY;
  element.addEventListener("pointerup", (event) => {
    releasedAt = event.timeStamp;
  });
  // A screen reader may click with no pointer.
  element.addEventListener("click", (event) => {
    const square = squareOf(event.target);
    if (square && event.timeStamp - releasedAt > CLICK_MS) {
      listener.onChoose(square);
    }
  });
  // The board takes no focus from a pointer, so that the arrow keys go on stepping through the moves.
  element.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) {
      document.activeElement.blur();
    }
  });
  element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    // A finger that rests before it drags brings this event too.
    if (event.button === 2) {
      listener.onCancel();
    }
  });
  element.addEventListener("pointerdown", (event) => followPress(board, listener, event));
  // Chrome would take a quick drag for a fling, and the next tap for the end of that.
  const keepFromBrowser = (/** @type {TouchEvent} */ event) => {
    if (event.cancelable && element.querySelector(".lifted")) {
      event.preventDefault();
    }
  };
  element.addEventListener("touchmove", keepFromBrowser, { passive: false });
  element.addEventListener("keydown", (event) => takeKey(board, listener, event));
}

/**
 * Follows a pointer that has gone down on a square, to see whether it taps or drags a piece away.
 * @param {Board} board
 * @param {Listener} listener
 * @param {PointerEvent} press
 */
function followPress(board, listener, press) {
  const from = squareOf(press.target);
  if (!from || !press.isPrimary || press.button !== 0) {
    return;
  }
  const isMovable = board.square(from).classList.contains("movable");
  const piece = board.pieceOn(from);
  const pressed = new AbortController();
  let isTap = true;

  /** @param {PointerEvent} event */
  const drag = (event) => {
    const distance = Math.hypot(event.x - press.x, event.y - press.y);
    if (isTap && distance >= TAP_PIXELS) {
      isTap = false;
      if (isMovable) {
        listener.onLift(from);
      }
    }
    if (isMovable && (distance >= FOLLOW_PIXELS || piece.classList.contains("lifted"))) {
      const home = board.square(from).getBoundingClientRect();
      piece.classList.add("lifted");
      piece.style.translate = `${event.x - home.x - home.width / 2}px ${event.y - home.y - home.height / 2}px`;
    }
  };

  /** @param {PointerEvent} event */
  const release = (event) => {
    pressed.abort();
    piece.classList.remove("lifted");
    piece.style.translate = "";
    const isReleased = event.type === "pointerup";
    if (isTap && isReleased) {
      board.setTabStop(from);
      listener.onChoose(from);
    } else if (!isTap && isMovable) {
      listener.onDrop(isReleased ? squareOf(document.elementFromPoint(event.x, event.y)) : undefined);
    }
  };

  /** @param {(event: PointerEvent) => void} handle */
  const samePointer = (handle) => (/** @type {PointerEvent} */ event) => {
    if (event.pointerId === press.pointerId) {
      handle(event);
    }
  };
  const { signal } = pressed;
  addEventListener("pointermove", samePointer(drag), { signal });
  addEventListener("pointerup", samePointer(release), { signal });
  addEventListener("pointercancel", samePointer(release), { signal });
}

/**
 * @param {Board} board
 * @param {Listener} listener
 * @param {KeyboardEvent} event
 */
function takeKey(board, listener, event) {
  const square = squareOf(event.target);
  if (!square || event.altKey || event.ctrlKey || event.metaKey) {
    return;
  }
  const arrow = ARROWS[event.key];
  if (arrow) {
    focusNeighbour(board, square, arrow);
  } else if (event.key === "Enter" || event.key === " ") {
    listener.onChoose(square);
  } else if (event.key === "Escape") {
    listener.onCancel();
  } else {
    return;
  }
  event.preventDefault();
}

/**
 * @param {Board} board
 * @param {string} square
 * @param {[number, number]} arrow
 */
function focusNeighbour(board, square, [down, right]) {
  const { rows } = board;
  const row = rows.findIndex((names) => names.includes(square));
  const column = rows[row]?.indexOf(square) ?? 0;
  const neighbour = rows[row + down]?.[column + right];
  if (neighbour) {
    board.setTabStop(neighbour);
    board.square(neighbour).focus();
  }
}

/** @param {EventTarget | null} target */
function squareOf(target) {
  const square = target instanceof Element ? target.closest(".square") : null;
  return square instanceof HTMLElement ? square.dataset.square : undefined;
}
