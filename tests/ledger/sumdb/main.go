// Checks checkpoints and proofs with Go's own sumdb packages. It reads one JSON case a line, and
// prints "ok" or why it refuses.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

// A case has a Proof and its Entry, or else two checkpoints and the Hashes between them.
type testCase struct {
	Key, Proof, Old, New string
	Entry                []byte
	Hashes               []tlog.Hash
}

func openCheckpoint(key, text string) (tree tlog.Tree, err error) {
	verifier, err := note.NewVerifier(key)
	if err != nil {
		return tree, err
	}
	opened, err := note.Open([]byte(text), note.VerifierList(verifier))
	if err != nil {
		return tree, err
	}
	lines := strings.Split(opened.Text, "\n")
	if tree.N, err = strconv.ParseInt(lines[1], 10, 64); err == nil {
		tree.Hash, err = tlog.ParseHash(lines[2])
	}
	return tree, err
}

func checkInclusion(c testCase) error {
	head, checkpoint, _ := strings.Cut(c.Proof, "\n\n")
	lines := strings.Split(head, "\n")
	var index int64
	if _, err := fmt.Sscanf(head, "c2sp.org/tlog-proof@v1\nindex %d", &index); err != nil {
		return err
	}
	tree, err := openCheckpoint(c.Key, checkpoint)
	if err != nil {
		return err
	}
	proof := make(tlog.RecordProof, len(lines)-2)
	for i := range proof {
		if proof[i], err = tlog.ParseHash(lines[i+2]); err != nil {
			return err
		}
	}
	return tlog.CheckRecord(proof, tree.N, tree.Hash, index, tlog.RecordHash(c.Entry))
}

func check(c testCase) error {
	if c.Proof != "" {
		return checkInclusion(c)
	}
	older, err := openCheckpoint(c.Key, c.Old)
	if err != nil {
		return err
	}
	newer, err := openCheckpoint(c.Key, c.New)
	if err != nil {
		return err
	}
	return tlog.CheckTree(c.Hashes, newer.N, newer.Hash, older.N, older.Hash)
}

func main() {
	input := json.NewDecoder(os.Stdin)
	for input.More() {
		var c testCase
		if err := input.Decode(&c); err != nil {
			panic(err)
		}
		if err := check(c); err != nil {
			fmt.Println("refused:", err)
		} else {
			fmt.Println("ok")
		}
	}
}
