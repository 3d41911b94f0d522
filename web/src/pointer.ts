// A finger or a mouse on the picture, as taps, drags and long presses.

import { type Point, distance } from "./places";

/** A touch that moves no further than this many cells is a tap, however it smears. */
const SLOP = 0.4;
const LONG_PRESS_MS = 450;
/** A quick drag is followed in steps no longer than this, so that it skips nothing. */
const MAX_STRIDE = 0.2;

/** What becomes of one press. */
export interface Gesture {
  /** It has rested where it began. */
  hold?(): void;
  drag(to: Point): void;
  /** A tap was neither dragged nor held. */
  end(isTap: boolean): void;
}

export interface PointerHooks {
  pointOf(event: PointerEvent): Point;
  begin(at: Point, event: PointerEvent): Gesture | undefined;
  hover(at?: Point): void;
  /** After any press, also one that the browser or a second finger took away. */
  release(): void;
}

interface Press {
  id: number;
  gesture: Gesture;
  last: Point;
  isDragged: boolean;
  isHeld: boolean;
}

export function followPointer(element: HTMLElement, hooks: PointerHooks): void {
  let press: Press | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function abandon(): void {
    press = undefined;
    clearTimeout(timer);
    hooks.release();
  }

  function finish({ pointerId, type }: PointerEvent): void {
    if (press?.id !== pointerId) return;
    if (type === "pointerup") press.gesture.end(!press.isDragged && !press.isHeld);
    abandon();
  }

  element.onpointerdown = (event) => {
    if (!event.isPrimary) return abandon();
    const at = hooks.pointOf(event);
    const gesture = hooks.begin(at, event);
    if (!gesture) return;
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    const own: Press = (press = { id: event.pointerId, gesture, last: at, isDragged: false, isHeld: false });
    const hold = (): void => {
      own.isHeld = true;
      gesture.hold?.();
    };
    clearTimeout(timer);
    // A mouse has a second button, and often rests before it drags.
    if (gesture.hold && event.pointerType !== "mouse") timer = setTimeout(hold, LONG_PRESS_MS);
  };
  element.onpointermove = (event) => {
    const to = hooks.pointOf(event);
    if (press?.id !== event.pointerId) return hooks.hover(to);
    const from = press.last;
    if (!press.isDragged && distance(from, to) <= SLOP) return;
    clearTimeout(timer);
    [press.isDragged, press.last] = [true, to];
    const strides = Math.ceil(distance(from, to) / MAX_STRIDE);
    for (let stride = 1; stride <= strides; stride++) {
      const share = stride / strides;
      press.gesture.drag({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });
    }
  };
  element.onpointerup = element.onpointercancel = finish;
  element.onpointerleave = () => hooks.hover();
  element.oncontextmenu = (event) => event.preventDefault();
  // Or a browser takes a quick drag for a fling, and swallows the next tap. Two fingers may still zoom.
  for (const type of ["touchmove", "touchend"] as const) {
    const claim = (event: TouchEvent): unknown =>
      event.touches.length < 2 && event.cancelable && event.preventDefault();
    element.addEventListener(type, claim, { passive: false });
  }
}
