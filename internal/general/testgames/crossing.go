package testgames

import (
	"math/rand/v2"
	"strings"

	"github.com/understudy-games/understudy/pkg/game"
)

const crossingFiles, crossingRanks = 6, 7

// crossingSquares names the squares, by rank and file.
var crossingSquares = func() (names [crossingRanks][crossingFiles]string) {
	for rank := range names {
		for file := range names[rank] {
			names[rank][file] = string([]byte{'a' + byte(file), '1' + byte(rank)})
		}
	}
	return names
}()

// Crossing is a race on six squares by seven, where each seat starts with two ranks of
// pawns. A pawn steps forward, straight or diagonally, to an empty square, and
// captures only diagonally. A seat wins by reaching the far rank or taking every pawn.
var Crossing game.Game = &rules[*CrossingView]{
	id: "crossing", variants: twoSeats,
	start: func(int, *rand.Rand) *CrossingView {
		return &CrossingView{Board: []string{"wwwwww", "wwwwww", "......", "......", "......", "bbbbbb", "bbbbbb"}}
	},
	moves: func(v *CrossingView) (int, []string) {
		seat, own, forward := 0, byte('w'), 1
		if v.BlackToMove {
			seat, own, forward = 1, 'b', -1
		}
		if v.Result != "" {
			return seat, nil
		}
		moves := make([]string, 0, 24)
		for rank, row := range v.Board {
			for file := range crossingFiles {
				if row[file] != own {
					continue
				}
				for to := max(file-1, 0); to <= min(file+1, crossingFiles-1); to++ {
					from, target := crossingSquares[rank][file], crossingSquares[rank+forward][to]
					if there := v.Board[rank+forward][to]; there == '.' {
						moves = append(moves, from+"-"+target)
					} else if there != own && to != file {
						moves = append(moves, from+"x"+target)
					}
				}
			}
		}
		return seat, moves
	},
	play: func(v *CrossingView, move string, _ game.Chance) []int32 {
		own, theirs, goal, name := "w", "b", byte('0'+crossingRanks), "white"
		if v.BlackToMove {
			own, theirs, goal, name = "b", "w", '1', "black"
		}
		put := func(square, piece string) {
			row, file := &v.Board[square[1]-'1'], square[0]-'a'
			*row = (*row)[:file] + piece + (*row)[file+1:]
		}
		put(move[:2], ".")
		put(move[3:], own)
		if move[4] == goal || !strings.Contains(strings.Join(v.Board, ""), theirs) {
			v.Result = name
		}
		v.BlackToMove = !v.BlackToMove
		return nil
	},
	scores: func(v *CrossingView) []int {
		if v.Result == "white" {
			return []int{1, 0}
		}
		return []int{0, 1}
	},
}
