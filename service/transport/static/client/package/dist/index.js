export { isMessage } from "@bufbuild/protobuf";
export { Code } from "@connectrpc/connect";
export { addDescriptors, pack, registry, unpack } from "./any.js";
export { Client, } from "./client.js";
export { ServerClock } from "./clock.js";
export * from "./gen/rapsheet/v1/admin_service_pb.js";
export * from "./gen/rapsheet/v1/analysis_pb.js";
export * from "./gen/rapsheet/v1/envelope_pb.js";
export * from "./gen/rapsheet/v1/game_pb.js";
export * from "./gen/rapsheet/v1/game_service_pb.js";
export * from "./gen/rapsheet/v1/ledger_service_pb.js";
export * from "./gen/rapsheet/v1/player_service_pb.js";
export * from "./gen/rapsheet/v1/query_service_pb.js";
export * from "./gen/rapsheet/v1/rating_pb.js";
export * from "./gen/rapsheet/v1/table_pb.js";
// This hides the generated message `Refusal`, whose type is still `Answer["refusal"]`.
export { asRefusal, Refusal } from "./refusal.js";
export { newCommandId } from "./session.js";
