// Checks, without a game's rules, its draws, aborts, pauses and gifts of time.
// The rules are under "Agreements" in docs/audit-format.md.
import { create } from "@bufbuild/protobuf";
import { OnExpiry, ProposalKind } from "../gen/rapsheet/v1/game_pb.js";
import * as pb from "../gen/rapsheet/v1/table_pb.js";
import { typeNameOf } from "./entry.js";
const ENDINGS = new Map([
    ["agreed_draw", ProposalKind.DRAW],
    ["aborted", ProposalKind.ABORT],
]);
/** Any other event ends a proposal. */
const KEEP_PROPOSAL = [
    pb.ProposalAnsweredSchema,
    pb.ResumeRequestedSchema,
    pb.ResumedSchema,
    pb.TimeGivenSchema,
    pb.AutopilotSetSchema,
    pb.TimeGivenBackSchema,
    pb.RollbackNotedSchema,
].map((schema) => schema.typeName);
const isMove = ({ envelope }, previous) => previous.envelope.endsCommand && !typeNameOf(envelope.payload).startsWith("rapsheet.v1.");
export class AgreementChecker {
    terms = create(pb.TermsSetSchema);
    /** False if an admin arranged the game. */
    byPlayers = true;
    /** The seats in play, each with its player's id, or "" for a bot. */
    seats = new Map();
    /** Only the rules can tell which bot moved, so bots stay. */
    unmoved = new Set();
    open;
    pause;
    previous;
    /** Call it with every event. It returns what is wrong with the event, if anything. */
    see(entry) {
        const previous = this.previous;
        this.previous = entry;
        if (!previous)
            return undefined;
        const problem = this.problem(entry, previous);
        if (!KEEP_PROPOSAL.includes(typeNameOf(entry.envelope.payload)))
            this.open = undefined;
        if (isMove(entry, previous)) {
            for (const seat of this.people) {
                if (this.seats.get(seat) === entry.envelope.actor)
                    this.unmoved.delete(seat);
            }
        }
        this.follow(entry.payload);
        return problem;
    }
    get people() {
        return [...this.seats].filter(([, player]) => player).map(([seat]) => seat);
    }
    get agreed() {
        return this.open?.unanswered.size ? undefined : this.open?.proposal;
    }
    problem(entry, previous) {
        const { pause, agreed, terms } = this;
        const [{ actor, unixMillis }, event] = [
            entry.envelope,
            entry.payload,
        ];
        const unless = (holds, problem) => (holds ? undefined : problem);
        const own = (seat) => actor !== "" && this.seats.get(seat) === actor;
        const allowed = (seat) => own(seat) && (this.byPlayers || terms.allowAgreements);
        const others = (seat) => this.people.filter((each) => each !== seat);
        if (pause && isMove(entry, previous))
            return "it is a move in a pause";
        switch (event?.$typeName) {
            case "rapsheet.v1.Proposed": {
                if (!allowed(event.seat))
                    return "the player or the terms do not allow this proposal";
                const [asked, due] = [new Set(event.asked), others(event.seat)];
                const asksAll = asked.size === due.length && due.every((seat) => asked.has(seat));
                return unless(asksAll || this.isEarlyAbort(event), "it does not ask every other player");
            }
            case "rapsheet.v1.ProposalAnswered":
                if (!event.accept && !this.seats.get(event.seat))
                    return undefined; // a bot declines
                return unless(own(event.seat) && this.open?.unanswered.has(event.seat), "it is not the answer of a player who was asked");
            case "rapsheet.v1.Paused":
                return unless(agreed?.kind === ProposalKind.PAUSE &&
                    event.endUnixMillis === unixMillis + agreed.pauseMillis, "not every player has agreed to this pause");
            case "rapsheet.v1.ResumeRequested":
                return unless(pause && own(event.seat), "it is not a player's own word in a pause");
            case "rapsheet.v1.Resumed":
                return unless(pause && (unixMillis >= pause.end || this.people.every((seat) => pause.ready.has(seat))), "the pause is not over, and not every player is ready");
            case "rapsheet.v1.TurnTimedOut":
            case "rapsheet.v1.ClockExpired":
                return unless(!pause, "time runs out in a pause");
            case "rapsheet.v1.FirstMoveMissed":
                if (pause)
                    return "time runs out in a pause";
                return unless(terms.clock && this.byPlayers && this.unmoved.has(event.seat), "the seat has moved, or the terms do not allow this abort");
            case "rapsheet.v1.TimeGiven":
                if (!(allowed(event.seat) && terms.clock)) {
                    return "the player or the terms do not allow this gift of time";
                }
                return unless(others(event.seat).includes(event.toSeat), "it does not give the time to another player");
            case "rapsheet.v1.TimeRenewed": {
                const taken = previous.payload;
                return unless(!own(event.seat) &&
                    taken?.$typeName === "rapsheet.v1.TakenBack" &&
                    taken.seat === event.seat, "it does not follow a takeback that a rival granted");
            }
            case "rapsheet.v1.GameFinished": {
                const kind = ENDINGS.get(event.result?.reason ?? "");
                return unless(!kind || this.mayEnd(kind, previous), "not every player has agreed to this ending");
            }
        }
        return undefined;
    }
    isEarlyAbort({ kind, asked }) {
        return this.byPlayers && this.unmoved.size > 0 && kind === ProposalKind.ABORT && !asked.length;
    }
    mayEnd(kind, { envelope }) {
        const [before, { agreed, people }] = [typeNameOf(envelope.payload), this];
        // The rules may have a reason of that name.
        if (!before.startsWith("rapsheet.v1."))
            return !envelope.endsCommand;
        if (before === pb.FirstMoveMissedSchema.typeName)
            return kind === ProposalKind.ABORT;
        const allArePeople = people.length > 1 && people.length === this.seats.size;
        return agreed?.kind === kind && (allArePeople || this.isEarlyAbort(agreed));
    }
    follow(event) {
        switch (event?.$typeName) {
            case "rapsheet.v1.SeatsReserved":
                this.byPlayers = event.byPlayer;
                break;
            case "rapsheet.v1.TermsSet":
                this.terms = event;
                this.byPlayers ||= event.quickMatch || event.rematchOf !== "";
                break;
            case "rapsheet.v1.PlayerJoined":
            case "rapsheet.v1.SeatReplaced":
                this.seats.set(event.seat, event.playerId);
                break;
            case "rapsheet.v1.BotAdded":
                this.seats.set(event.seat, "");
                break;
            case "rapsheet.v1.GameStarted":
                this.seats = new Map([...this.seats].sort(([a], [b]) => a - b).map(([, id], n) => [n, id]));
                this.unmoved = new Set(this.seats.keys());
                break;
            case "rapsheet.v1.PlayerLeft":
            case "rapsheet.v1.SeatResigned":
            case "rapsheet.v1.SeatForfeited":
            case "rapsheet.v1.PlayerRemoved":
                this.seats.delete(event.seat ?? -1);
                this.unmoved.delete(event.seat ?? -1);
                break;
            case "rapsheet.v1.ClockExpired":
                if (event.onExpiry === OnExpiry.FORFEIT)
                    this.seats.delete(event.seat);
                this.unmoved.delete(event.seat);
                break;
            case "rapsheet.v1.TurnTimedOut":
                this.unmoved.delete(event.seat);
                break;
            case "rapsheet.v1.Proposed":
                this.open = { proposal: event, unanswered: new Set(event.asked) };
                break;
            case "rapsheet.v1.ProposalAnswered":
                if (event.accept)
                    this.open?.unanswered.delete(event.seat);
                else
                    this.open = undefined;
                break;
            case "rapsheet.v1.Paused":
                this.pause = { end: event.endUnixMillis, ready: new Set() };
                break;
            case "rapsheet.v1.ResumeRequested":
                this.pause?.ready.add(event.seat);
                break;
            case "rapsheet.v1.Resumed":
                this.pause = undefined;
        }
    }
}
