package search

// A position is a decision with a choice, or the end of a game.
type position struct {
	saved []byte
	seat  int
	// before is a hash of the move that first led here.
	before uint64
	// edges is nil until the second visit.
	edges  []edge
	visits float32
	// first is the value that the first visit found. mean is over all visits, and
	// best is that of the best line so far.
	first, mean, best Values
	// proven says that best is the result of perfect play.
	proven bool
	onPath bool
}

// An edge is the record of one move at a position.
type edge struct {
	option
	visits float32
	// to is where the move leads, if no chance or secret lies on the way. Otherwise
	// it only holds the values of the places that it has led to.
	to      *position
	certain bool
	// hides says that the move draws something face down, and repeats that it has led back to an earlier position.
	hides, repeats bool
}

func (e *edge) proven() bool { return e.certain && e.to.proven }

// delay is what each move takes from a proven win, so that of two the shorter is played.
const delay = 1e-4

// settle works out a position's values anew from those of its moves.
func (p *position) settle(won float32) {
	p.visits++
	p.onPath = false
	var best *edge
	sum, visits, all := p.first, float32(1), true
	for i := range p.edges {
		e := &p.edges[i]
		if all = all && e.proven(); e.visits == 0 {
			continue
		}
		sum.add(e.to.mean, e.visits)
		if visits += e.visits; best == nil || e.to.best[p.seat] > best.to.best[p.seat] {
			best = e
		}
		if e.proven() && e.to.best[p.seat] >= won {
			best, all = e, true
			break
		}
	}
	p.mean, p.best, p.proven = Values{}, best.to.best, all
	if p.mean.add(sum, 1/visits); p.proven {
		for seat, value := range p.best {
			p.best[seat] += float32(delay * (0.5 - value))
		}
		p.mean = p.best
	}
}
