package feature

import "github.com/understudy-games/understudy/internal/general/portable"

// cells adds what lies at and around the cells that a move goes from and to.
func (r *Reader) cells(l *list, shape uint64, from, to *token) {
	for i := range r.grids {
		g := grid{r.grids[i].Board, r.of(&r.grids[i])}
		name := r.grids[i].name()
		x, y := g.Naming.locate(to, g.height())
		g.around(l, name, shape, x, y)
		if from != to {
			l.flag(key(name, kindAt, shape), kindContent, g.at(g.Naming.locate(from, g.height())))
		}
		if from != to && i == 0 {
			r.findOpenness(g)
			l.approach(name+shape, g.lookUp(r.openness, from), g.lookUp(r.openness, to))
		}
	}
	for k := range r.related {
		if rel := &r.related[k]; rel.cells {
			l.approach(rel.name+shape, rel.distance(from), rel.distance(to))
		}
	}
}

func (r *Reader) findOpenness(g grid) {
	if r.opennessKnown {
		return
	}
	digest := uint64(1 + g.Width)
	for i := range g.tokens {
		if g.tokens[i].hash == g.Common {
			digest = portable.Mix(digest, uint64(i))
		}
	}
	if digest != r.opennessOf || len(r.openness) != len(g.tokens) {
		r.openness, r.opennessOf = g.appendDistances(r.openness[:0]), digest
	}
	r.opennessKnown = true
}

// approach adds how far something is after a move, and whether that is nearer.
func (l *list) approach(name uint64, before, after int) {
	l.flag(name, kindDistance, uint64(min(after, 7)))
	if after != before {
		l.flag(name, kindNearer, uint64(8*min(max(after-before, -2), 2)+min(before, 2)))
	}
}

type grid struct {
	*Board
	tokens []token
}

func (g grid) height() int { return len(g.tokens) / g.Width }

// at returns what a cell holds, and 0 off the grid.
func (g grid) at(x, y int) uint64 {
	if i := y*g.Width + x; uint(x) < uint(g.Width) && uint(i) < uint(len(g.tokens)) {
		return uint64(g.tokens[i].hash)
	}
	return 0
}

// far is the distance to what is not there.
const far = 99

// appendDistances appends, for each cell, the king's steps to the nearest that holds
// the board's most common token: one that is empty, say, or unexplored.
func (g grid) appendDistances(steps []uint8) []uint8 {
	for i := range g.tokens {
		if steps = append(steps, far); g.tokens[i].hash == g.Common {
			steps[i] = 0
		}
	}
	// One sweep down the grid and one back, each from the neighbours that it has passed.
	for _, way := range [...]int{1, -1} {
		for n := range steps {
			i := n
			if way < 0 {
				i = len(steps) - 1 - n
			}
			x := i % g.Width
			for _, d := range [...][2]int{{-1, 0}, {-1, -1}, {0, -1}, {1, -1}} {
				if j := i + way*(d[1]*g.Width+d[0]); uint(x+way*d[0]) < uint(g.Width) && uint(j) < uint(len(steps)) {
					steps[i] = min(steps[i], steps[j]+1)
				}
			}
		}
	}
	return steps
}

func (g grid) lookUp(steps []uint8, t *token) int {
	x, y := g.Naming.locate(t, g.height())
	if i := y*g.Width + x; uint(x) < uint(g.Width) && uint(i) < uint(len(steps)) {
		return int(steps[i])
	}
	return far
}

func (g grid) around(l *list, name, shape uint64, x, y int) {
	here := g.at(x, y)
	l.flag(name+shape, kindContent, here)
	var room [4]int
	for i, d := range [...][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
		// Like cells are counted up to the first that differs.
		for room[i] < 4 && g.at(x+(room[i]+1)*d[0], y+(room[i]+1)*d[1]) == here {
			room[i]++
		}
		next := g.at(x+(room[i]+1)*d[0], y+(room[i]+1)*d[1])
		if room[i] == 0 && next == g.at(x+2*d[0], y+2*d[1]) {
			l.flag(name, kindRay, next)
		} else if room[i] < 4 {
			l.flag(name+uint64(room[i])<<8, kindBeside, next)
		}
		if corner := g.at(x+d[0]-d[1], y+d[0]+d[1]); corner != here {
			l.flag(name, kindCorner, corner)
		}
	}
	for axis := range 2 {
		l.flag(name+here, kindRoom, uint64(8*min(room[axis], room[axis+2])+max(room[axis], room[axis+2])))
	}
}
