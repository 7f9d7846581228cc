import { durationMs, timestampMs } from "@bufbuild/protobuf/wkt";
/** A longer call spent the extra time in retries or in a queue, before the server read its clock. */
const MAX_ROUND_TRIP_MS = 500;
/** The server's time, from `Client.getServerClock`. A device's own may be minutes off. */
export class ServerClock {
    offsetMs;
    constructor(offsetMs = 0) {
        this.offsetMs = offsetMs;
    }
    /** Makes a clock from a time that the server has just sent. */
    static measured(time, roundTripMs) {
        const underWay = Math.min(roundTripMs, MAX_ROUND_TRIP_MS) / 2;
        return new ServerClock(time && timestampMs(time) + underWay - Date.now());
    }
    /** Like `Date.now()`. */
    now() {
        return Date.now() + this.offsetMs;
    }
    /** The time that a seat has now, running or not. Undefined if nothing limits it. */
    timeLeftMs(game, seat) {
        const { deadline, timeLeft } = game.seats.find((each) => each.seat === seat) ?? {};
        // A seat has no deadline of its own if one seat at a time decides under a `moveTimeout`.
        const shared = !game.clock && !game.simultaneous && game.waitingFor.includes(seat);
        const due = shared ? game.deadline : deadline;
        if (due)
            return Math.max(0, timestampMs(due) - this.now());
        return timeLeft && durationMs(timeLeft);
    }
}
