// Checks consistency proofs with Go's own transparency log. Each line of input has oldSize, oldRoot, newSize, newRoot
// and hashes; each line of output is true or false.
package main

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"golang.org/x/mod/sumdb/tlog"
)

type consistency struct {
	OldSize, NewSize int64
	OldRoot, NewRoot string
	Hashes           []string
}

func hash(text string) (parsed tlog.Hash) {
	bytes, err := hex.DecodeString(text)
	if err != nil || len(bytes) != tlog.HashSize {
		log.Fatalf("%q is no hash", text)
	}
	copy(parsed[:], bytes)
	return parsed
}

func main() {
	for input := json.NewDecoder(os.Stdin); input.More(); {
		var given consistency
		if err := input.Decode(&given); err != nil {
			log.Fatal(err)
		}
		var proof tlog.TreeProof
		for _, text := range given.Hashes {
			proof = append(proof, hash(text))
		}
		fmt.Println(tlog.CheckTree(proof, given.NewSize, hash(given.NewRoot), given.OldSize, hash(given.OldRoot)) == nil)
	}
}
