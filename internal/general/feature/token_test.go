package feature

import (
	"slices"
	"testing"
)

func wordsOf(move string) (words []string, shape uint64) {
	tokens, shape := parseMove(nil, move)
	for _, t := range tokens {
		words = append(words, t.text)
	}
	return words, shape
}

func TestAMoveFallsIntoItsWords(t *testing.T) {
	for move, want := range map[string][]string{
		"c3-d4": {"c3", "d4"}, "c3xe5xg3": {"c3", "e5", "g3"}, "e2e4": {"e2", "e4"}, "a10b9": {"a10", "b9"},
		"play 10H": {"play", "10H"}, "H7s": {"H7s"}, "бить 7Ч": {"бить", "7Ч"}, "a1-a2-a3-a4-a5": {"a1", "a2", "a3", "a5"},
	} {
		if got, _ := wordsOf(move); !slices.Equal(got, want) {
			t.Errorf("%s has the words %q, not %q", move, got, want)
		}
	}
	_, step := wordsOf("c3-e5")
	_, capture := wordsOf("c3xe5")
	if _, another := wordsOf("a1xc3"); capture == step || capture != another {
		t.Error("captures have no shape of their own")
	}
}

func FuzzParseMove(f *testing.F) {
	f.Add("c3xe5 10H:бить")
	f.Fuzz(func(t *testing.T, move string) {
		if tokens, _ := parseMove(nil, move); len(tokens) > mostMoveTokens {
			t.Errorf("%d tokens", len(tokens))
		}
	})
}
