// Plays Duel against a bot, always with the first legal move.
// docs/clients.md has the command that generates the imported package.
package main

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"flag"
	"fmt"
	"log"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"

	pb "example.com/player/rapsheet/v1"
)

func main() {
	server := flag.String("server", "127.0.0.1:50051", "the gRPC address")
	flag.Parse()

	// These two also exist in old versions of grpc-go, which lack NewClient.
	conn := must(grpc.Dial(*server, grpc.WithInsecure()))
	defer conn.Close()
	players, games := pb.NewPlayerServiceClient(conn), pb.NewGameServiceClient(conn)

	ctx := context.Background()
	player := must(players.CreatePlayer(ctx, &pb.CreatePlayerRequest{DisplayName: "Gopher"}))
	ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+player.Token)

	id := must(games.CreateGame(ctx, &pb.CreateGameRequest{
		CommandId: commandID(), GameType: "duel", SeatCount: 2,
	})).Game.Id
	must(games.JoinGame(ctx, &pb.JoinGameRequest{
		CommandId: commandID(), GameId: id, ClientSeed: randomBytes(32),
	}))
	must(games.AddBot(ctx, &pb.AddBotRequest{CommandId: commandID(), GameId: id, Bot: "random"}))

	watch := must(games.WatchGame(ctx, &pb.WatchGameRequest{GameId: id}))
	var movedAt uint32 // a heartbeat repeats the game
	for {
		game := must(watch.Recv()).Game
		if game.Result != nil {
			fmt.Println(game.Result.Description)
			return
		}
		if len(game.LegalMoves) > 0 && game.Version > movedAt {
			movedAt = game.Version
			must(games.SubmitMove(ctx, &pb.SubmitMoveRequest{
				CommandId:       commandID(),
				GameId:          id,
				ExpectedVersion: &game.Version,
				Move:            game.LegalMoves[0].Move,
			}))
		}
	}
}

func commandID() string {
	return hex.EncodeToString(randomBytes(16))
}

func randomBytes(count int) []byte {
	data := make([]byte, count)
	must(rand.Read(data))
	return data
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
