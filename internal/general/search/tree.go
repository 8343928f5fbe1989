package search

import (
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/understudy-games/understudy/internal/general/portable"
	"github.com/understudy-games/understudy/pkg/game"
)

// A tree learns the later decisions of a game with hidden parts.
type tree struct {
	// nodes is by a hash of all that a seat has seen since the root.
	nodes map[uint64]*node
	// path holds the choices of the simulation at hand.
	path    []step
	scratch []byte
}

// A step is a choice that a simulation made in the tree.
type step struct {
	*node
	place, seat int
}

// A node is a decision, as far as the seat that makes it can tell. Each seat has
// nodes of its own: in one shared tree, an opponent would learn to answer our
// secret moves.
type node struct {
	arms []arm
	// places finds an arm where hidden cards make the legal moves vary.
	places map[string]int
}

// An arm is the record of one move at a node.
type arm struct {
	move string
	// offered counts the simulations in which the move was legal. With hidden cards
	// that is not all of the node's.
	offered, visits float32
	// total is the sum of the mover's values.
	total float32
}

// offer returns the place of a move's arm, looking first where it usually is.
func (n *node) offer(move string, usually int) int {
	if usually < len(n.arms) && n.arms[usually].move == move {
		return usually
	}
	if n.places == nil && len(n.arms) > 16 {
		n.places = map[string]int{}
		for i := range n.arms {
			n.places[n.arms[i].move] = i
		}
	}
	if n.places == nil {
		for i := range n.arms {
			if n.arms[i].move == move {
				return i
			}
		}
	} else if i, ok := n.places[move]; ok {
		return i
	} else {
		n.places[move] = len(n.arms)
	}
	n.arms = append(n.arms, arm{move: move})
	return len(n.arms) - 1
}

// exploration is the weight of UCB1's bonus for a move that was seldom tried.
const exploration = 0.5

func bonus(offered, visits float32) float32 {
	return float32(exploration * portable.Sqrt(portable.Log(offered+1)/visits))
}

// untried ranks a move that has not been tried, above all that have.
func (s *Search) untried(seat int, move string) float32 {
	return 10 + s.habits.liking(seat, move) + float32(s.rng.Float32()/2)
}

// choose returns the place of the arm to try next.
func (n *node) choose(sim *simulation) (best int) {
	if n.arms == nil {
		n.arms = make([]arm, len(sim.legal.List))
		for i, move := range sim.legal.List {
			n.arms[i].move = move
		}
	}
	bestBound := float32(-1)
	for i, move := range sim.legal.List {
		place := n.offer(move, i)
		a := &n.arms[place]
		var bound float32
		if a.offered++; a.visits == 0 {
			bound = sim.untried(sim.seat, move)
		} else {
			bound = a.total/a.visits + bonus(a.offered, a.visits)
		}
		if bound > bestBound {
			best, bestBound = place, bound
		}
	}
	return best
}

// descend makes a move, and follows the tree until a seat has tried something new.
func (t *tree) descend(sim *simulation, move string) error {
	// seen stands for all that each seat has seen since the root.
	var seen [MostSeats]uint64
	watch := func(mover int, played game.Played) error {
		return t.watch(seen[:sim.goal.variant.Seats], mover, played)
	}
	for {
		if err := sim.advance(move, watch); err != nil || sim.done() {
			return err
		}
		key := portable.Mix(seen[sim.seat], uint64(sim.seat))
		at := t.nodes[key]
		if at == nil {
			at = &node{}
			t.nodes[key] = at
		}
		place := at.choose(sim)
		t.path = append(t.path, step{at, place, sim.seat})
		if move = at.arms[place].move; at.arms[place].visits == 0 {
			return sim.advance(move, nil)
		}
	}
}

// watch adds a move to what each seat has seen.
func (t *tree) watch(seen []uint64, mover int, played game.Played) error {
	move := portable.Hash(played.Move)
	public, err := t.digest(played.Effects)
	for seat := 0; seat < len(seen) && err == nil; seat++ {
		effects := public
		if private, ok := played.Private[seat]; ok {
			effects, err = t.digest(private)
		}
		if seat == mover || !played.Secret {
			effects = portable.Mix(effects, move)
		}
		seen[seat] = portable.Mix(portable.Mix(seen[seat], uint64(mover)), effects)
	}
	return err
}

func (t *tree) digest(effects proto.Message) (_ uint64, err error) {
	if t.scratch, err = (proto.MarshalOptions{Deterministic: true}).MarshalAppend(t.scratch[:0], effects); err != nil {
		return 0, fmt.Errorf("encode a move's effects: %w", err)
	}
	return portable.Hash(t.scratch), nil
}

// learn adds a simulation's values to its path.
func (t *tree) learn(values Values) {
	for _, at := range t.path {
		at.arms[at.place].visits++
		at.arms[at.place].total += values[at.seat]
	}
}
