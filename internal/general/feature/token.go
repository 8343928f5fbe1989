package feature

import (
	"unicode/utf8"

	"github.com/understudy-games/understudy/internal/general/portable"
)

// A token is a number or a word, from a view or a move.
type token struct {
	text string
	hash uint32
	// head and tail are the hashes of a word's two parts, such as a card's rank and
	// suit. They are 0 for a word of one character, and until it has been parsed.
	head, tail uint32
	// number is a number's value, or the number in the name of a cell.
	number int32
	// letter counts from 0 for a, in the name of a cell.
	letter           int8
	isNumber, isCell bool
}

func numberToken(n int64) token {
	n = min(max(n, -1<<30), 1<<30)
	return token{hash: uint32(portable.Mix(0, uint64(n)) >> 32), number: int32(n), isNumber: true}
}

func wordToken(text string) token { return token{text: text, hash: hashOf(text)} }

func hashOf(text string) uint32 { return uint32(portable.Hash(text)) }

func isDigit(c byte) bool { return c-'0' < 10 }

func isLetter(c byte) bool { return c|0x20-'a' < 26 }

// digits returns the number that text starts with, and its length.
func digits(text string) (n int32, length int) {
	for ; length < min(len(text), 9) && isDigit(text[length]); length++ {
		n = 10*n + int32(text[length]-'0')
	}
	return n, length
}

// parse finds what a word is made of.
func (t *token) parse() {
	if t.text == "" {
		return
	}
	n, split := digits(t.text)
	if split == len(t.text) {
		*t = numberToken(int64(n))
		return
	}
	if split == 0 {
		_, split = utf8.DecodeRuneInString(t.text)
	}
	if split == len(t.text) {
		return
	}
	t.head, t.tail = hashOf(t.text[:split]), hashOf(t.text[split:])
	if isLetter(t.text[0]) && isDigit(t.text[1]) {
		t.letter, t.isCell = int8(t.text[0]|0x20-'a'), true
		t.number, _ = digits(t.text[1:])
	}
}

func isSeparator(c byte) bool {
	return c == ' ' || c == ',' || c == '/' || c == ';' || c == '|' || c == '\n'
}

func (c Cut) appendTokens(tokens []token, text string) []token {
	switch c {
	case IntoCharacters:
		for i := range len(text) {
			tokens = append(tokens, wordToken(text[i:i+1]))
		}
	case AtSeparators:
		for start, i := 0, 0; i <= len(text); i++ {
			if i == len(text) || isSeparator(text[i]) {
				if i > start {
					tokens = append(tokens, wordToken(text[start:i]))
				}
				start = i + 1
			}
		}
	default:
		tokens = append(tokens, wordToken(text))
	}
	return tokens
}

// mostMoveTokens bounds the work for a long move. Its last token is always kept.
const mostMoveTokens = 4

// parseMove returns a move's tokens, and its shape: its punctuation and any first
// word, which tell what kind of move it is.
func parseMove(tokens []token, move string) (_ []token, shape uint64) {
	for start := 0; start < len(move); {
		end := start + wordLength(move[start:])
		if end == start || start > 0 && isDigit(move[start-1]) && cellLength(move[start:]) == 0 && isLetter(move[start]) {
			// Punctuation, or a letter between cells, as in c3xe5.
			if len(tokens) < mostMoveTokens || start == len(move)-1 {
				shape = portable.Mix(shape, uint64(move[start]))
			}
			start++
			continue
		}
		t := wordToken(move[start:end])
		if t.parse(); start == 0 && end >= 3 && isLetter(move[0]) && isLetter(move[1]) {
			shape = uint64(t.hash)
		}
		tokens, start = append(tokens[:min(len(tokens), mostMoveTokens-1)], t), end
	}
	return tokens, shape
}

// cellLength returns the length of the cell's name that text starts with, or 0.
func cellLength(text string) int {
	if _, n := digits(text[min(1, len(text)):]); n > 0 && isLetter(text[0]) {
		return 1 + n
	}
	return 0
}

// wordLength returns the length of the word that text starts with. Cells may follow each other, as in e2e4.
func wordLength(text string) (n int) {
	if n = cellLength(text); n > 0 && n < len(text) && (cellLength(text[n:]) > 0 || isLetter(text[n]) && cellLength(text[n+1:]) > 0) {
		return n
	}
	for n < len(text) && (isLetter(text[n]) || isDigit(text[n]) || text[n] >= utf8.RuneSelf) {
		n++
	}
	return n
}
