// Pan and zoom.

const MIN_ZOOM = 0.02;
const MAX_ZOOM = 3;
const MAX_FIT_ZOOM = 1.15;
/** Below this, rows cannot be read, and give way to large names. */
const ROWS_ZOOM = 0.75;
const READING_ZOOM = 0.9;
/** Below this, those cannot be read either, so a drawing opens at this zoom even if it does not fit. */
const NAMES_ZOOM = 0.33;
/** What is kept clear around anything that is brought into view, in pixels. */
const VIEW_MARGIN = 16;
/** How far a pointer may move, in pixels, and still click. */
const CLICK_SLOP = 4;

class Viewport {
  x = 0;
  y = 0;
  zoom = 1;
  canvas = byId("canvas");
  /** @type {{ x: number, y: number } | null} */
  grip = null;
  /** Whether the view keeps an active state in sight. Moving it by hand ends that. */
  follows = true;

  constructor() {
    this.canvas.addEventListener("pointerdown", (event) => {
      leaveField();
      if (event.button < 2 && !event.defaultPrevented) this.grip = { x: event.clientX, y: event.clientY };
    });
    this.canvas.addEventListener("pointermove", (event) => this.drag(event));
    for (const type of ["pointerup", "pointercancel"]) {
      window.addEventListener(type, () => {
        this.grip = null;
        // The click that ends a drag comes first, and must see that it was one.
        setTimeout(() => this.canvas.classList.remove("dragging"));
      });
    }
    this.canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  get isDragging() {
    return this.canvas.classList.contains("dragging");
  }

  /** @param {PointerEvent} event */
  drag(event) {
    if (!this.grip) return;
    const [dx, dy] = [event.clientX - this.grip.x, event.clientY - this.grip.y];
    if (!this.isDragging && Math.hypot(dx, dy) < CLICK_SLOP) return;
    this.canvas.classList.add("dragging");
    this.follows = false;
    this.canvas.setPointerCapture(event.pointerId);
    this.grip = { x: event.clientX, y: event.clientY };
    this.place(this.x + dx, this.y + dy, this.zoom);
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    event.preventDefault();
    const { left, top } = this.canvas.getBoundingClientRect();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    this.zoomBy(Math.exp(-pixels * 0.002), event.clientX - left, event.clientY - top);
  }

  /** @param {number} factor */
  zoomBy(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    const zoom = Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, this.zoom * factor));
    this.follows = false;
    const ratio = zoom / this.zoom;
    this.place(x - (x - this.x) * ratio, y - (y - this.y) * ratio, zoom);
  }

  /** Where a pointer is in the drawing. @type {(event: MouseEvent) => Point} */
  pointOf({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: (clientX - left - this.x) / this.zoom, y: (clientY - top - this.y) / this.zoom };
  }

  /** Whether all of a rectangle is in sight. @param {Rect} rect */
  shows({ x, y, width, height }) {
    const [left, top] = [this.x + x * this.zoom, this.y + y * this.zoom];
    const { clientWidth, clientHeight } = this.canvas;
    return left > -1 && top > -1 && left + width * this.zoom < clientWidth + 1 && top + height * this.zoom < clientHeight + 1;
  }

  /** @param {{ width: number, height: number }} size */
  zoomToFit({ width, height }) {
    const { clientWidth, clientHeight } = this.canvas;
    return Math.max(MIN_ZOOM, Math.min(MAX_FIT_ZOOM, clientWidth / width, clientHeight / height));
  }

  /** @param {Scene} scene */
  fit(scene) {
    this.centre({ x: 0, y: 0, width: scene.width, height: scene.height }, this.zoomToFit(scene));
  }

  /**
   * Fits the scene if its names can then be read, and otherwise starts from its corner.
   * @param {Scene} scene
   */
  present(scene) {
    if (this.zoomToFit(scene) >= NAMES_ZOOM) this.fit(scene);
    else this.place(0, 0, NAMES_ZOOM * 1.25);
  }

  /** @type {(rect: Rect, zoom: number) => void} */
  centre({ x, y, width, height }, zoom) {
    const { clientWidth, clientHeight } = this.canvas;
    this.place(clientWidth / 2 - (x + width / 2) * zoom, clientHeight / 2 - (y + height / 2) * zoom, zoom);
  }

  /**
   * Pans no further than it takes to have all of `rect` in sight, or its corner if it is too large.
   * @param {Rect} rect
   * @returns {boolean} Whether that moved the view.
   */
  panTo(rect) {
    /** @type {(offset: number, start: number, length: number, room: number) => number} */
    const panned = (offset, start, length, room) => {
      const [near, far] = [start * this.zoom, (start + length) * this.zoom];
      if (offset + near >= 0 && offset + far <= room) return offset;
      const margin = Math.max(0, Math.min(VIEW_MARGIN * 4, (room - far + near) / 2));
      return Math.max(margin - near, Math.min(offset, room - margin - far));
    };
    const x = panned(this.x, rect.x, rect.width, this.canvas.clientWidth);
    const y = panned(this.y, rect.y, rect.height, this.canvas.clientHeight);
    const moves = x !== this.x || y !== this.y;
    if (moves) this.place(x, y, this.zoom);
    return moves;
  }

  /**
   * Brings all of `rects` into sight, at a zoom of at least `wanted` if they then fit.
   * @type {(rects: Rect[], wanted?: number) => boolean}
   * @returns Whether that moved the view.
   */
  reveal(rects, wanted = NAMES_ZOOM) {
    if (rects.length === 0) return false;
    const all = union(rects);
    const most = this.zoomToFit({ width: all.width + 2 * VIEW_MARGIN, height: all.height + 2 * VIEW_MARGIN });
    const zoom = Math.min(Math.max(this.zoom, wanted), most);
    if (zoom === this.zoom) return this.panTo(all);
    this.centre(all, zoom);
    return true;
  }

  /**
   * Keeps `rects` in sight without zooming: all if they fit, and otherwise the last.
   * @param {Rect[]} rects
   */
  keepInSight(rects) {
    const last = rects.at(-1);
    if (last) this.panTo(this.zoomToFit(union(rects)) >= this.zoom ? union(rects) : last);
  }

  /** @type {(x: number, y: number, zoom: number) => void} */
  place(x, y, zoom) {
    Object.assign(this, { x, y, zoom });
    byId("world").setAttribute("transform", `translate(${x} ${y}) scale(${zoom})`);
    this.canvas.classList.toggle("zoomed-out", zoom < ROWS_ZOOM);
  }
}

/** @type {(rects: Rect[]) => Rect} */
function union(rects) {
  const [x, y] = [Math.min(...rects.map((it) => it.x)), Math.min(...rects.map((it) => it.y))];
  const right = Math.max(...rects.map((it) => it.x + it.width));
  const bottom = Math.max(...rects.map((it) => it.y + it.height));
  return { x, y, width: right - x, height: bottom - y };
}
