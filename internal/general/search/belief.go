package search

import "github.com/understudy-games/understudy/internal/general/portable"

// A belief is a deal, with the log of its weight.
type belief struct {
	deal   uint64
	weight float32
	set    bool
}

const (
	// proposals is how many deals are drawn for each that is used.
	proposals = 4
	// credulity is below 1, since the others do not play quite as the guide does.
	credulity = 0.8
)

// nextDeal returns the deal for a pass over the moves. The game draws all that fit
// the view alike, so those that go with the others' moves are found by Metropolis's rule.
func (s *Search) nextDeal() (uint64, error) {
	if !s.plan.Believes || s.known {
		return s.rng.Uint64(), nil
	}
	for range proposals {
		deal := s.rng.Uint64()
		state, err := s.sample(deal)
		if err != nil {
			return 0, err
		}
		weight := float32(credulity * s.expert.Belief(state, s.Seat))
		if !s.believed.set || s.rng.Float32() < portable.Exp(weight-s.believed.weight) {
			s.believed = belief{deal, weight, true}
		}
	}
	return s.believed.deal, nil
}
