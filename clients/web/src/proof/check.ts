import { type Event, PlayerJoinedSchema, type Update, unpack } from "@rapsheet/client";
import {
  Cheating,
  type CheckedDraw,
  toHex,
  type VerifiedExport,
  type VerifiedProof,
  verifyExport,
  verifyProof,
  Witness,
} from "@rapsheet/client/audit";
import { api } from "../api.ts";
import { onRecovery } from "../connection.ts";
import { explain } from "../errors.ts";
import { Store } from "../ui/store.ts";
import { keptSeat, newestSeat } from "./seats.ts";

export interface Findings {
  failure?: Cheating;
  /** The server has withdrawn events from this version on, after this browser had seen them. */
  withdrawnFrom?: number;
  /** `sealed` and `entered` are set once the game has ended. */
  sealed?: VerifiedExport;
  entered?: VerifiedProof;
  /** Why the seal or the proof could not be checked. */
  obstacle?: string;
}

/** This browser's check of one game: each event as it arrives, and at the end its seal and proof. */
export class GameCheck {
  readonly findings = new Store<Findings>({});
  witness = new Witness("");
  /** What the server has sent, as it sent it. */
  events: Event[] = [];
  files: { export?: string; proof?: string } = {};
  /** The version at the end of each update, to tell what arrived before what. */
  private arrivals: number[] = [];

  constructor(private readonly signal: AbortSignal) {
    newestSeat.listen(() => this.passes(() => this.checkOwnSeat()), signal);
    onRecovery(() => this.findings.value.obstacle && this.checkEnding(), signal);
  }

  /** Begins with a game's events so far, or begins again if its history has changed. */
  load(record: Update) {
    if (this.findings.value.failure) return;
    const hashOf = (event?: Event) => event && toHex(event.hash);
    const lost = this.events.find((event, i) => hashOf(event) !== hashOf(record.events[i]));
    if (lost) this.note({ withdrawnFrom: lost.version });
    [this.witness, this.events, this.arrivals] = [new Witness(record.game.id), [], []];
    this.see(record);
  }

  see(update: Update) {
    if (this.findings.value.failure) return;
    this.events = this.events.concat(update.events);
    this.arrivals.push(update.game.version);
    const wasFinished = this.witness.finished;
    const passed = this.passes(() => {
      this.witness.seeUpdate(update);
      this.checkOwnSeat();
    });
    if (passed && this.witness.finished && !wasFinished) this.checkEnding();
  }

  /** Verifies the export, which reveals the seed, and then its seal and its ledger proof. */
  async checkEnding() {
    const { signal, witness } = this;
    const { gameId } = witness;
    this.note({ obstacle: undefined });
    try {
      const text = await api.exportGame(gameId, { signal });
      const { sealKeys } = await api.games.getServerInfo({}, { signal });
      const publicKeys = sealKeys.map((key) => key.publicKey);
      this.files = { export: text };
      const sealed = verifyExport(text, { publicKeys, receipts: [witness] });
      this.note({ sealed });
      const { proof, verifierKey } = await api.ledger.getGameProof({ gameId }, { signal });
      this.files.proof = proof;
      // A verifier key also pins the origin.
      verifyProof(proof, sealed, { publicKeys: [verifierKey] });
      this.note({ entered: verifyProof(proof, sealed, { publicKeys }) });
    } catch (error) {
      this.note(error instanceof Cheating ? { failure: error } : { obstacle: explain(error) });
    }
  }

  /** Which of the client seeds this browser gave, counted from 0, or -1. */
  get ownSeed(): number {
    const own = keptSeat(this.witness.gameId)?.clientSeed;
    return this.witness.clientSeeds?.findIndex((seed) => toHex(seed) === own) ?? -1;
  }

  /** Whether this browser had a draw's commitment before the server sent its result. */
  sawCommitmentFirst({ committedAt, version }: CheckedDraw) {
    return this.arrivals.some((arrival) => committedAt <= arrival && arrival < version);
  }

  private passes(check: () => void) {
    try {
      check();
      this.note({});
    } catch (error) {
      if (!(error instanceof Cheating)) throw error;
      this.note({ failure: error });
    }
    return !this.findings.value.failure;
  }

  private checkOwnSeat() {
    const seat = keptSeat(this.witness.gameId);
    const [first, joined] = [this.events[0], seat && this.events[seat.joinedAt - 1]];
    if (!seat || !first) return;
    if (toHex(first.hash) !== seat.firstHash) {
      throw new Cheating(1, "it is not the one that you joined on", seat.firstHash, first.hash);
    }
    const seed = unpack(joined?.payload, PlayerJoinedSchema)?.clientSeed;
    if (joined && (!seed || toHex(seed) !== seat.clientSeed)) {
      throw new Cheating(joined.version, "it lacks the seed that you gave", seat.clientSeed, seed);
    }
  }

  protected note(findings: Findings) {
    this.findings.set({ ...this.findings.value, ...findings });
  }
}
