// Polls the game, and keeps every part of the page in step with it.

const WATCH_PERIOD_MS = 80;
const LIST_PERIOD_MS = 500;

const NO_PAST = new Past();

class App {
  game = new Game();
  /** @type {Session | null} */
  session = null;
  /** The instance that the address names, until the page has one. */
  wanted = new URLSearchParams(location.hash.slice(1));
  /** How many instances have the name that the page is waiting for. */
  namesakes = 0;
  /** The item that the board has. @type {number | null} */
  item = null;

  board = new Board(
    (open, signal) => this.game.scene(this.item ?? 0, open, signal),
    () => this.render(),
  );
  list = new InstanceList(this.game, (instance) => this.watch(instance));
  timeline = new Timeline((step) => this.goTo(step));
  toolbar = new Toolbar((node) => this.board.locate(node));

  constructor() {
    const { list, timeline } = this;
    /** @param {number} offset */
    const move = (offset) => list.selectNeighbour(this.session?.summary.id, offset);
    /** @type {(direction: -1 | 1, wanted?: (step: Step) => boolean) => void} */
    const step = (direction, wanted = timeline.passes(this.past)) => this.goTo(this.past.neighbour(direction, wanted));
    bindControls(
      [
        ...this.board.controls,
        ["freeze", [" "], () => this.toggleFreeze()],
        ["step-back", ["ArrowLeft"], () => step(-1)],
        ["step-forward", ["ArrowRight"], () => step(1)],
        ["previous-transition", ["p"], () => step(-1, transitionsAmong(this.past.steps))],
        [null, ["n"], () => step(1, transitionsAmong(this.past.steps))],
        ["only-transitions", ["t"], () => (timeline.onlyTransitions = !timeline.onlyTransitions)],
        [null, ["ArrowUp"], () => move(-1)],
        [null, ["ArrowDown"], () => move(1)],
        [null, ["/"], () => list.search.select()],
      ],
      () => this.render(),
    );
    list.search.addEventListener("input", () => this.attempt(() => list.refresh()));
    list.search.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") this.attempt(() => list.selectFirst());
      if (key === "ArrowUp" || key === "ArrowDown") move(key === "ArrowUp" ? -1 : 1);
    });
    timeline.filter.addEventListener("input", () => this.render());
    timeline.filter.addEventListener("keydown", ({ key }) => key === "Enter" && leaveField());
    keepDoing(() => this.attempt(() => this.pollList()), LIST_PERIOD_MS);
    keepDoing(async () => this.game.isOnline && this.attempt(() => this.pollInstance()), WATCH_PERIOD_MS);
  }

  get past() {
    return this.session?.past ?? NO_PAST;
  }

  /** @param {() => Promise<unknown>} poll */
  async attempt(poll) {
    await poll().catch(() => (this.game.isOnline = false));
    this.render();
  }

  async pollInstance() {
    if (this.session && !this.session.isGone) await this.game.poll(this.session);
  }

  async pollList() {
    const listing = await this.list.refresh();
    const { session } = this;
    const name = session?.summary.name ?? this.wanted.get("instance");
    if (name === null) return void (listing?.instances[0] && !this.session && this.watch(listing.instances[0]));
    if (session && (!session.isGone || session.isSucceeded)) return;

    // An instance is known by its name across a reload of the page or a restart of the game, if it alone has it.
    const namesakes = (await this.game.find(name))?.instances.filter((it) => it.name === name) ?? [];
    const hadTwin = session?.summary.sharesName ?? this.wanted.has("id");
    const same = namesakes.find(({ id }) => !session && String(id) === this.wanted.get("id"));
    const next = same ?? (namesakes.length === 1 && !hadTwin ? namesakes[0] : undefined);
    this.namesakes = next ? 0 : namesakes.length;
    // A frozen timeline is being read, and may be all that is left of a crash.
    if (!next || this.session !== session || this.past.frozen) return;
    if (session) session.isSucceeded = true;
    this.watch(next);
  }

  /** @param {Summary} summary */
  watch(summary) {
    const { id, name, sharesName } = summary;
    if (id === this.session?.summary.id) return;
    this.session = this.game.sessionOf(summary);
    this.namesakes = 0;
    history.replaceState(null, "", `#${new URLSearchParams({ instance: name, ...(sharesName && { id: String(id) }) })}`);
    this.render();
    this.attempt(() => this.pollInstance());
  }

  toggleFreeze() {
    if (this.past.cursor) this.board.select([]);
    if (this.session) this.past.toggleFreeze();
  }

  /** @param {Step | undefined} step */
  goTo(step) {
    if (!step) return;
    this.past.freeze().cursor = step;
    const subject = step.statement ?? step.state ?? step.to ?? step.from;
    if (subject) this.board.reveal(subject, step.from);
    else this.board.select([]);
  }

  get notice() {
    const { session, namesakes } = this;
    const last = this.past.report ? " This is the last that it sent." : "";
    if (!this.game.isOnline) return `The game has gone, or is not answering.${last} Reconnecting…`;
    if (!session?.isGone) return "";
    const gone = `“${labelOf(session.summary)}” is gone.${last}`;
    if (session.isSucceeded) return gone;
    if (namesakes > 0 || session.summary.sharesName) return `${gone} Others share its name, so choose from the list.`;
    return `${gone} Waiting for an instance of that name…`;
  }

  get placeholder() {
    const name = this.wanted.get("instance");
    if (this.session) {
      if (!this.past.report && this.notice) return "The page has nothing of this instance.";
      if (this.board.hasFailed) return "This item could not be drawn.";
      return this.item === null ? "Waiting for this instance's first traced call…" : "Laying out…";
    }
    if (name === null) return "No instances yet. Make a probe with inspector.probe(name), and pass it to traced(..).";
    return this.namesakes > 0 ? `“${name}” is not one instance's name. Choose from the list.` : `Waiting for “${name}”…`;
  }

  /** Marks what is active and what has fired. At a step of the past, that is the step alone, with its ends. */
  markDrawing() {
    const { drawing } = this.board;
    const { moment, cursor, frozen } = this.past;
    const steps = cursor?.within === undefined ? latestOf(moment) : [cursor];
    const parts = steps.flatMap(({ statement, from }) => (statement ? drawing.partsOf(statement, from) : []));
    markActive(drawing, moment.active, moment.time);
    drawing.mark("fired", parts);
    drawing.mark("end", steps[0] === cursor ? drawing.cardsOf([...drawing.endsOf(parts), cursor?.from, cursor?.to]) : []);
    this.board.followed = frozen?.cursor ? [] : leavesOf(moment.active);
  }

  render() {
    const { session, board, past } = this;
    const item = session?.summary.itemId ?? null;
    if (item !== this.item) {
      this.item = item;
      board.show(session?.summary.item ?? null);
    }
    this.list.render(session?.summary.id);
    this.toolbar.render(session, past, this.game.isOnline);
    this.timeline.render(past, board.view.selection.length === 0);
    this.markDrawing();
    board.render(this.placeholder, this.notice);
  }
}

buildStage();
bindTheme();
new App();
