// Pan and zoom.

const MIN_ZOOM = 0.02;
const MAX_ZOOM = 3;
const MAX_FIT_ZOOM = 1.15;
/** Below this, text cannot be read, so a graph opens at this zoom even if it does not fit. */
const READABLE_ZOOM = 0.7;
/** How far a pointer may move, in pixels, and still click. */
const CLICK_SLOP = 4;
/** The height of the legend and the buttons, which a fitted graph stays clear of. */
const FOOTER = 40;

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
      if (event.button === 0) this.grip = { x: event.clientX, y: event.clientY };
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

  /** @param {Scene} scene */
  fit(scene) {
    this.centre({ ...scene, x: 0, y: 0 }, this.zoomToFit(scene));
  }

  /**
   * Fits the scene if it can then be read, and otherwise shows the part around `focus`.
   * @param {Scene} scene
   * @param {Rect} focus
   */
  present(scene, focus) {
    const zoom = Math.max(READABLE_ZOOM, this.zoomToFit(scene));
    this.centre(focus, zoom);
    /** @type {(offset: number, room: number, length: number) => number} */
    const confine = (offset, room, length) =>
      length <= room ? (room - length) / 2 : Math.min(0, Math.max(room - length, offset));
    const [width, height] = this.room;
    this.place(confine(this.x, width, scene.width * zoom), confine(this.y, height, scene.height * zoom), zoom);
  }

  get room() {
    return [this.canvas.clientWidth, this.canvas.clientHeight - FOOTER];
  }

  /** @param {Scene} scene */
  zoomToFit(scene) {
    const [width, height] = this.room;
    return Math.max(MIN_ZOOM, Math.min(MAX_FIT_ZOOM, width / scene.width, height / scene.height));
  }

  /** @param {Rect} rect */
  centre(rect, zoom = Math.max(this.zoom, READABLE_ZOOM)) {
    const [width, height] = this.room;
    this.place(width / 2 - (rect.x + rect.width / 2) * zoom, height / 2 - (rect.y + rect.height / 2) * zoom, zoom);
  }

  /**
   * Pans to the last of `rects`, unless any is in sight.
   * @param {Rect[]} rects
   */
  reveal(rects) {
    const [width, height] = this.room;
    /** @type {(offset: number, start: number, length: number, room: number) => boolean} */
    const overlaps = (offset, start, length, room) =>
      offset + (start + length) * this.zoom > 0 && offset + start * this.zoom < room;
    const inSight = rects.some((it) => overlaps(this.x, it.x, it.width, width) && overlaps(this.y, it.y, it.height, height));
    const last = rects.at(-1);
    if (last && !inSight) this.centre(last, this.zoom);
  }

  /** @type {(x: number, y: number, zoom: number) => void} */
  place(x, y, zoom) {
    Object.assign(this, { x, y, zoom });
    byId("world").setAttribute("transform", `translate(${x} ${y}) scale(${zoom})`);
  }
}
