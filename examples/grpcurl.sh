#!/usr/bin/env bash
# Plays a Duel against a bot with grpcurl, on a server at its default address.
# Reflection gives grpcurl every message. Its text format has a field on each line, for sed to pick.
call() {
  grpcurl -plaintext -format text ${token:+-H "authorization: Bearer $token"} -d "$2" \
    127.0.0.1:50051 "rapsheet.v1.$1"
}
field() { sed -n "s/^ *$1: //p"; }

token=$(call PlayerService/CreatePlayer 'display_name: "Red"' | field token | tr -d '"')
id=$(call GameService/CreateGame 'command_id: "create" game_type: "duel" seat_count: 2' | field id)
call GameService/JoinGame 'command_id: "join" game_id: '$id > /dev/null
call GameService/AddBot 'command_id: "bot" bot: "random" game_id: '$id > /dev/null

while game=$(call GameService/GetGame "game_id: $id") && [[ $game != *STATUS_FINISHED* ]]; do
  version=$(field version <<< "$game")
  move=$(sed -n '/legal_moves/ {n;n;p;q;}' <<< "$game")
  if [ -n "$move" ]; then
    call GameService/SubmitMove "command_id: \"move-$version\" game_id: $id
      expected_version: $version move { $move }" > /dev/null
  else
    sleep 0.1  # the bot is thinking
  fi
done
field description <<< "$game"

# JSON, grpcurl's default format, shows what is inside each move, event and view.
grpcurl -plaintext 127.0.0.1:50051 describe rapsheet.games.duel.v1.PickDie
grpcurl -plaintext -d '{"game_id": '$id'}' 127.0.0.1:50051 rapsheet.v1.GameService/WatchGame
