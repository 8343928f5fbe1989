package search

import (
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"math/bits"
	"slices"

	"github.com/understudy-games/understudy/internal/general/portable"
	"github.com/understudy-games/understudy/pkg/game"
)

// A graph holds the positions of a game in which nothing is hidden. Lines that
// lead to the same position share what is known of it.
type graph struct {
	*Search
	root *position
	// positions is by a hash of the saved state, whose seed changes no result.
	positions map[uint64]*position
	seed      maphash.Seed
	path      []passage
}

type passage struct {
	from *position
	by   *edge
	to   *position
}

func (s *Search) newGraph(options []option) (*graph, error) {
	state, err := s.sample(s.rng.Uint64())
	if err != nil {
		return nil, err
	}
	g := &graph{Search: s, root: &position{saved: state.Save(), seat: s.Seat}, positions: map[uint64]*position{}, seed: maphash.MakeSeed()}
	for _, o := range options {
		g.root.edges = append(g.root.edges, edge{option: o})
	}
	if s.plan.Judged {
		s.expert.Look(state, s.Seat, s.Legal, s.rng)
		g.root.first = s.expert.Values()
		g.root.mean = g.root.first
	}
	s.reseed(s.rng.Uint64())
	return g, nil
}

// deepen spends the budget on the lines that look best.
func (s *Search) deepen(ctx context.Context, options []option) (string, error) {
	g, err := s.newGraph(options)
	for err == nil && !s.spent(ctx) && !g.root.proven {
		err = g.visit(ctx, nil)
	}
	if err != nil {
		return "", err
	}
	// A move that is not proven counts by its visits, which are steadier than its value.
	most := slices.MaxFunc(g.root.edges, func(a, b edge) int {
		return cmp.Or(cmp.Compare(oneIf(!a.proven()), oneIf(!b.proven())), cmp.Compare(a.visits, b.visits), cmp.Compare(g.value(&a, s.Seat), g.value(&b, s.Seat)))
	})
	for _, e := range g.root.edges {
		if e.proven() && (g.value(&e, s.Seat) > g.value(&most, s.Seat) || !most.proven() && e.to.best[s.Seat] >= s.goal.won()) {
			most = e
		}
	}
	return most.move, nil
}

func (s *Search) compareInGraph(ctx context.Context, options []option) ([]Values, error) {
	g, err := s.newGraph(options)
	for first := true; err == nil && (first || !s.spent(ctx)); first = false {
		luck := s.rng.Uint64()
		for i := 0; i < len(options) && err == nil; i++ {
			s.reseed(luck)
			err = g.visit(ctx, &g.root.edges[i])
		}
	}
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	values := make([]Values, len(options))
	for i, e := range g.root.edges {
		values[i] = e.to.mean
	}
	return values, nil
}

const (
	// curiosity is the weight of PUCT's bonus, which a judged search uses.
	curiosity = 0.6
	// even is the part of the prior that is spread evenly, as the guide may be blind to a move.
	even = 0.2
	// bestLineShare is the part of a judged move's value that comes from its best
	// line. A mean alone is slow to notice a single good reply.
	bestLineShare = 0.6
)

func (g *graph) value(e *edge, seat int) float32 {
	switch {
	case e.to == nil:
		return 0.5
	case g.plan.Judged:
		return e.to.mean[seat] + float32(bestLineShare*(e.to.best[seat]-e.to.mean[seat]))
	}
	return e.to.mean[seat]
}

// choose returns the move to try next at a position.
func (g *graph) choose(p *position) (best *edge) {
	bestBound, interest := float32(0), float32(curiosity*portable.Sqrt(p.visits+1))
	spread := even / float32(len(p.edges))
	for i := range p.edges {
		e := &p.edges[i]
		bound := g.value(e, p.seat)
		switch {
		case e.proven():
		case g.plan.Judged:
			if e.visits == 0 {
				bound = p.mean[p.seat]
			}
			bound += interest * (float32((1-even)*e.prior) + spread) / (1 + e.visits)
		case e.visits == 0:
			bound = e.prior + g.untried(p.seat, e.move)
		default:
			bound += bonus(p.visits, e.visits) + e.prior/(1+e.visits)
		}
		if best == nil || bound > bestBound {
			best, bestBound = e, bound
		}
	}
	return best
}

// edgesPerWork is how many edges are looked at in the time of a move. Passing a position
// takes as long as leastEdges more.
const edgesPerWork, leastEdges = 48, 6

// visit follows the graph to a new position, and values that. It starts with an edge, if one is given.
func (g *graph) visit(ctx context.Context, e *edge) (err error) {
	// Its state, when it has one, is that of the position at hand.
	sim := simulation{Search: g.Search}
	g.path = g.path[:0]
	passed := 0
	for at, fresh := g.root, false; ; at, e = g.path[len(g.path)-1].to, nil {
		if at.onPath = true; at.edges == nil {
			if err := g.expand(&sim, at); err != nil {
				return err
			}
		}
		if e == nil {
			e = g.choose(at)
		}
		to := e.to
		if e.certain {
			sim.state = nil
		} else if to, fresh, err = g.follow(ctx, &sim, at, e); err != nil {
			return err
		}
		last := fresh || to.proven || to.onPath
		if to.onPath && (e.certain || e.repeats) {
			// Going round for ever is a draw. On other paths, the same move is no repetition.
			if e.certain {
				e.to, e.certain, e.repeats = &position{mean: to.mean}, false, true
			}
			to = &position{mean: g.goal.Values(nil)}
		}
		g.path, passed = append(g.path, passage{at, e, to}), passed+leastEdges+len(at.edges)
		if last {
			break
		}
	}
	g.work -= 1 + passed/edgesPerWork
	for _, step := range slices.Backward(g.path) {
		if step.by.visits++; !step.by.certain {
			blend, rate := step.by.to, min(1, recency/(step.by.visits+recency-1))
			blend.mean.add(step.to.mean.minus(blend.mean), rate)
			blend.best = blend.mean
		}
		step.from.settle(g.goal.won())
	}
	return nil
}

// recency is above 1 so that the later, better informed values of a move with chance count for more.
const recency = 1.5

// enter gives a simulation the state of a position, unless it has it.
func (g *graph) enter(sim *simulation, p *position) (err error) {
	if sim.seat, sim.before = p.seat, p.before; sim.state == nil {
		sim.state, err = g.load(p.saved)
	}
	return err
}

func (g *graph) expand(sim *simulation, p *position) error {
	if err := g.enter(sim, p); err != nil {
		return err
	}
	legal := sim.state.Legal(p.seat)
	if len(legal.List) == 0 {
		return errNoMove
	}
	p.edges = make([]edge, len(legal.List))
	for i, move := range legal.List {
		p.edges[i].move = move
	}
	if g.plan.Judged {
		g.expert.Look(sim.state, p.seat, legal, g.choices.Rand)
		for i, chance := range g.expert.Chances() {
			p.edges[i].prior = chance
		}
	}
	return nil
}

// follow makes an edge's move, and returns the position that it leads to this time.
func (g *graph) follow(ctx context.Context, sim *simulation, from *position, e *edge) (to *position, fresh bool, err error) {
	if err := g.enter(sim, from); err != nil {
		return nil, false, err
	}
	g.dice.used = false
	if err := sim.advance(e.move, nil); err != nil {
		return nil, false, err
	}
	certain := !sim.secret && !g.dice.used && !e.repeats
	// At ever longer intervals, one seat after another is asked whether it saw all that was drawn.
	if n := uint(e.visits); g.dice.used && !e.hides && !sim.done() && n > 0 && n&(n-1) == 0 {
		if e.hides, err = g.hidesFrom(sim.state, (sim.seat+bits.Len(n)-1)%g.goal.variant.Seats); err != nil {
			return nil, false, err
		}
	}
	sim.secret = sim.secret || e.hides
	if to, fresh = g.find(sim); fresh {
		to.proven = sim.done()
		to.first, err = sim.finish(ctx)
		to.mean, to.best = to.first, to.first
	}
	if certain {
		e.to, e.certain = to, true
	} else if e.to == nil {
		e.to = &position{}
	}
	return to, fresh, err
}

// hidesFrom reports whether a seat's view of a state is seen to fit another state too.
func (g *graph) hidesFrom(state game.State, seat int) (bool, error) {
	g.work -= 2 * (sampleWork + g.overhead)
	g.deals.restart(g.rng.Uint64(), 0)
	sampled, err := g.game.Sample(g.Variant, seat, state.View(seat), g.deals.Rand)
	if err != nil {
		return false, fmt.Errorf("sample a state: %w", err)
	}
	return g.deals.used && !slices.Equal(sampled.Save(), state.Save()), nil
}

// find returns the position of a simulation. Beyond a secret the others must not
// see the state, so such a position is not kept, and is only played out.
func (g *graph) find(sim *simulation) (p *position, fresh bool) {
	if sim.secret || sim.done() {
		return &position{}, true
	}
	g.work--
	saved := sim.state.Save()
	key := maphash.Bytes(g.seed, saved)
	if p = g.positions[key]; p != nil {
		return p, false
	}
	p = &position{saved: saved, seat: sim.seat, before: sim.before}
	g.positions[key] = p
	return p, true
}
