import { isMessage, type Message } from "@bufbuild/protobuf";
import { Code } from "@connectrpc/connect";
import {
  type ArrangeGameRequest,
  ArrangeGameRequestSchema,
  type ArrangeGameResponse,
} from "./gen/rapsheet/v1/admin_service_pb.js";
import { type Game, GameStatus } from "./gen/rapsheet/v1/game_pb.js";
import {
  type CreateGameRequest,
  CreateGameRequestSchema,
  type CreateGameResponse,
  GetGameRequestSchema,
  type GetGameResponse,
} from "./gen/rapsheet/v1/game_service_pb.js";
import {
  ListGamesRequestSchema,
  type ListGamesResponse,
} from "./gen/rapsheet/v1/query_service_pb.js";
import { Refusal } from "./refusal.js";

type Labels = Record<string, string>;

/** Throws if the answer shows that the server ignored a field, as an older one does a newer. */
export function requireEcho(request: Message, response: Message): void {
  if (isMessage(request, CreateGameRequestSchema)) {
    const { game } = response as CreateGameResponse;
    requireTerms(request, game);
    if (request.opponents.length && game?.host) throw ignored("opponents", { game_id: game.id });
  } else if (isMessage(request, ArrangeGameRequestSchema)) {
    const { game } = response as ArrangeGameResponse;
    requireTerms(request, game);
    const where = { game_id: game?.id ?? "" };
    const open = game?.status === GameStatus.OPEN;
    const timed = request.joinTimeout?.seconds || request.joinTimeout?.nanos;
    if (!hasLabels(game?.labels ?? {}, request.labels)) throw ignored("labels", where);
    if (open && request.start) throw ignored("start", where);
    if (open && timed && !game.deadline) throw ignored("join_timeout", where);
  } else if (isMessage(request, ListGamesRequestSchema)) {
    const { games } = response as ListGamesResponse;
    if (!games.every((game) => hasLabels(game.labels, request.labels))) throw ignored("labels");
  } else if (isMessage(request, GetGameRequestSchema) && request.asSeat !== undefined) {
    if ((response as GetGameResponse).game?.yourSeat !== request.asSeat) throw ignored("as_seat");
  }
}

export function ignored(field: string, metadata: Record<string, string> = {}): Refusal {
  const message = `The server ignored ${field}, so it is older than this client; upgrade every replica.`;
  return new Refusal(Code.Internal, "FIELD_IGNORED", message, { field, ...metadata });
}

function requireTerms(request: CreateGameRequest | ArrangeGameRequest, game?: Game): void {
  const where = { game_id: game?.id ?? "" };
  if (request.clock && !game?.clock) throw ignored("clock", where);
  if (request.rated && !game?.rated) throw ignored("rated", where);
  if (request.allowAutopilot && !game?.allowAutopilot) throw ignored("allow_autopilot", where);
  if (request.allowTakebacks && !game?.allowTakebacks) throw ignored("allow_takebacks", where);
}

function hasLabels(labels: Labels, wanted: Labels): boolean {
  return Object.entries(wanted).every(([key, value]) => labels[key] === value);
}
