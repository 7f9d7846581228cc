import { type Entry } from "./entry.js";
export declare class AgreementChecker {
    private terms;
    /** False if an admin arranged the game. */
    private byPlayers;
    /** The seats in play, each with its player's id, or "" for a bot. */
    private seats;
    /** Only the rules can tell which bot moved, so bots stay. */
    private unmoved;
    private open;
    private pause;
    private previous;
    /** Call it with every event. It returns what is wrong with the event, if anything. */
    see(entry: Entry): string | undefined;
    private get people();
    private get agreed();
    private problem;
    private isEarlyAbort;
    private mayEnd;
    private follow;
}
