package sea

import (
	"errors"
	"math/rand/v2"
	"slices"
)

// ErrImpossible says that no fleet would give the answers on a chart.
var ErrImpossible = errors.New("no legal fleet fits the shots and answers of the view")

// Admits reports whether a ship that is still afloat could lie here, if it were
// the only one.
func (ch *Chart) Admits(ship *Ship) bool {
	return !ship.Cells.Meets(ch.Misses.Or(ch.Marks).Or(ch.fatal)) &&
		!ship.Cells.Within(ch.Hits) && ch.Claim(ship).And(ch.Hits).Within(ship.Cells)
}

// Clear returns the cells on which a ship that has not been hit could lie.
func (ch *Chart) Clear() Set {
	if ch.Apart {
		return ch.Unknown().Minus(ch.Hits.Halo())
	}
	return ch.Unknown()
}

// Sinkings lists, for each sunk ship, where it could lie: through the shot that
// sank it, and otherwise on earlier hits (B22).
func (ch *Chart) Sinkings() (sinkings [][]*Ship) {
	var earlier Set
	for _, shot := range ch.Shots() {
		if shot.Answer == Hit {
			earlier = earlier.Or(shot.Cell.Set())
		} else if shot.Answer != Miss {
			var ships []*Ship
			for _, ship := range Through(shot.Answer.Sank(), shot.Cell) {
				if ship.Cells.Minus(earlier) == shot.Cell.Set() && ch.Claim(ship).And(ch.Hits) == ship.Cells {
					ships = append(ships, ship)
				}
			}
			sinkings = append(sinkings, ships)
		}
	}
	return sinkings
}

// Imagine draws a fleet that is consistent with the chart. All such fleets are equally
// likely, unless the board is so crowded that a few draws find none.
func (ch *Chart) Imagine(rng *rand.Rand) (Fleet, error) {
	if ch.fired == 0 {
		return ch.Deal(rng), nil
	}
	choices, wounds := ch.Sinkings(), ch.Hits
	for _, ships := range choices {
		for _, ship := range ships {
			wounds = wounds.Minus(ship.Cells)
		}
	}
	for length, n := range ch.Afloat {
		if n > 0 {
			ships := slices.DeleteFunc(slices.Clone(positions[length]), func(s *Ship) bool { return !ch.Admits(s) })
			choices = append(choices, slices.Repeat([][]*Ship{ships}, int(n))...)
		}
	}
	if slices.ContainsFunc(choices, func(ships []*Ship) bool { return len(ships) == 0 }) {
		return nil, ErrImpossible
	}
	if fleet := ch.drawFleet(choices, wounds, rng); fleet != nil {
		fleet.Sort()
		return fleet, nil
	}
	for _, ships := range choices {
		rng.Shuffle(len(ships), func(i, j int) { ships[i], ships[j] = ships[j], ships[i] })
	}
	f := fitter{chart: ch, budget: fittingBudget}
	if !f.fit(choices, Set{}) {
		return nil, ErrImpossible
	}
	f.fleet.Sort()
	return f.fleet, nil
}

// mostDraws is how many fleets are drawn before one is fitted instead.
const mostDraws = 300

// drawFleet draws a ship from each list of choices until they make a consistent fleet,
// and returns nil if they never do. Few would cover a wound by chance, so one ship is
// put on the first, with the odds that it has of lying there.
func (ch *Chart) drawFleet(choices [][]*Ship, wounds Set, rng *rand.Rand) Fleet {
	type cover struct {
		list int
		ship *Ship
	}
	var covers []cover
	var upTo []int
	odds := 0
	for i := 0; i < len(choices) && !wounds.Empty(); i++ {
		for _, ship := range choices[i] {
			if ship.Cells.Has(wounds.First()) {
				odds += 1 << 20 / len(choices[i])
				covers, upTo = append(covers, cover{i, ship}), append(upTo, odds)
			}
		}
	}
	fleet := make(Fleet, 0, len(choices))
	for range mostDraws {
		var claimed, cells Set
		wounded := cover{list: -1}
		if odds > 0 {
			i, _ := slices.BinarySearch(upTo, 1+rng.IntN(odds))
			wounded = covers[i]
		}
		fleet = fleet[:0]
		for i, ships := range choices {
			ship := wounded.ship
			if i != wounded.list {
				ship = ships[rng.IntN(len(ships))]
			}
			if ship.Cells.Meets(claimed) {
				break
			}
			fleet, claimed, cells = append(fleet, ship), claimed.Or(ch.Claim(ship)), cells.Or(ship.Cells)
		}
		if len(fleet) == len(choices) && ch.Hits.Within(cells) {
			return fleet
		}
	}
	return nil
}

// fittingBudget bounds the search on a chart that no game could produce. Real
// charts take a few dozen steps.
const fittingBudget = 20_000

type fitter struct {
	chart  *Chart
	fleet  Fleet
	budget int
}

// fit takes one ship from each list of choices, so that all hits are covered.
func (f *fitter) fit(choices [][]*Ship, claimed Set) bool {
	uncovered := f.chart.Hits.Minus(claimed)
	if len(choices) == 0 {
		return uncovered.Empty()
	}
	if f.budget--; f.budget < 0 {
		return false
	}
	// Dead ends show soonest if the ship with the fewest places goes first.
	var reach Set
	tightest := 0
	open := make([][]*Ship, len(choices))
	for i, ships := range choices {
		for _, ship := range ships {
			if !ship.Cells.Meets(claimed) {
				open[i], reach = append(open[i], ship), reach.Or(ship.Cells)
			}
		}
		if len(open[i]) < len(open[tightest]) {
			tightest = i
		}
	}
	if !uncovered.Within(reach) {
		return false
	}
	if uncovered.Empty() || len(open[tightest]) <= 1 {
		return f.try(open, tightest, All(), claimed)
	}
	for i := range open {
		if f.try(open, i, uncovered.First().Set(), claimed) {
			return true
		}
	}
	return false
}

// try goes on from each of choices[i] that lies on a cell of through.
func (f *fitter) try(choices [][]*Ship, i int, through, claimed Set) bool {
	rest := slices.Delete(slices.Clone(choices), i, i+1)
	for _, ship := range choices[i] {
		if ship.Cells.Meets(through) && f.fit(rest, claimed.Or(f.chart.Claim(ship))) {
			f.fleet = append(f.fleet, ship)
			return true
		}
	}
	return false
}
