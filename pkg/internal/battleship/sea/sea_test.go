package sea

import (
	"math"
	"slices"
	"testing"

	"github.com/understudy-games/understudy/pkg/game"
)

func TestDealIsUniform(t *testing.T) {
	// The exact shares of fleets with a ship on A1, C1, B2 and E5 (B23).
	cells := []Cell{At(0, 0), At(2, 0), At(1, 1), At(4, 4)}
	const deals = 4000
	for rules, want := range map[*Rules][]float64{
		Russian: {0.2363, 0.2564, 0.1477, 0.1825},
		Classic: {0.0800, 0.1435, 0.1426, 0.2136},
	} {
		rng, got := game.SeedOf(1).Rand(), make([]float64, len(cells))
		for range deals {
			occupied := rules.Deal(rng).Cells()
			for i, c := range cells {
				for symmetry := range Symmetries {
					if occupied.Has(c.Turned(symmetry)) {
						got[i] += 1.0 / (deals * Symmetries)
					}
				}
			}
		}
		for i, c := range cells {
			if math.Abs(got[i]-want[i]) > 0.01 {
				t.Errorf("%s: %s holds a ship in %.4f of the deals, want %.4f", rules.ID, c, got[i], want[i])
			}
		}
	}
}

func TestMostFreeAllowsTheTightestFleet(t *testing.T) {
	fleet, err := Russian.ParseFleet("A1-A4 A6-A8 C1-C3 A10-B10 C5-C6 D8-D9 F1 H1 J1 J3")
	if err != nil {
		t.Fatal(err)
	}
	free, area := All(), (Side+1)*(Side+1)
	for _, ship := range fleet {
		if free, area = free.Minus(ship.Halo), area-2*(ship.Length+1); free.Len() > mostFree(area) {
			t.Errorf("after %s, %d cells are free, but the bound is %d", ship, free.Len(), mostFree(area))
		}
	}
	if got := mostFree(77); got < 60 {
		t.Errorf("the six long ships can leave 60 cells, but the bound is %d", got)
	}
}

func TestRoomHoldsTheShipsThatFit(t *testing.T) {
	rng := game.SeedOf(1).Rand()
	for range 100 {
		share := rng.Float64()
		free := Where(func(Cell) bool { return rng.Float64() < share })
		for length := 1; length <= MaxLength; length++ {
			room := free.Room(length)
			got := room.AppendTo(nil)
			for i, ship := range got {
				if room.Nth(i) != ship {
					t.Fatalf("in {%s}, ship %d is %s, want %s", free, i, room.Nth(i), ship)
				}
			}
			slices.SortFunc(got, func(a, b *Ship) int { return int(a.ID) - int(b.ID) })
			want := slices.DeleteFunc(slices.Clone(Positions(length)), func(s *Ship) bool { return !s.Cells.Within(free) })
			if !slices.Equal(got, want) || room.Len() != len(want) {
				t.Fatalf("in {%s}: got %v, want %v", free, got, want)
			}
		}
	}
}

func TestImaginedFleetsGiveTheSameAnswers(t *testing.T) {
	rng := game.SeedOf(1).Rand()
	for _, rules := range []*Rules{Russian, Classic} {
		for range 20 {
			fleet, chart := rules.Deal(rng), rules.NewChart()
			for !chart.Done() {
				unknown := slices.Collect(chart.Unknown().Each())
				c := unknown[rng.IntN(len(unknown))]
				answer, _ := fleet.Fire(c, chart.Hits)
				chart.Note(c, answer)

				imagined, err := chart.Imagine(rng)
				if err == nil {
					_, err = rules.ParseFleet(imagined.String())
				}
				if err != nil {
					t.Fatalf("after %v at %s: %v", chart.Shots(), fleet, err)
				}
				var hits Set
				for _, shot := range chart.Shots() {
					if got, _ := imagined.Fire(shot.Cell, hits); got != shot.Answer {
						t.Fatalf("%s answers %c at %s, but %s answered %c", imagined, got, shot.Cell, fleet, shot.Answer)
					}
					hits = hits.Or(shot.Cell.Set())
				}
			}
		}
	}
}

func TestImaginedFleetsAreAsLikelyAsTheAnswersMakeThem(t *testing.T) {
	const fleets = 3000
	rng := game.SeedOf(1).Rand()
	chart, err := Classic.ReadChart("E5 E4 C5", "xoo")
	if err != nil {
		t.Fatal(err)
	}
	var gaps [Cells]float64
	for range fleets {
		imagined, err := chart.Imagine(rng)
		if err != nil {
			t.Fatal(err)
		}
		dealt := Classic.Deal(rng)
		for !chart.Hits.Within(dealt.Cells()) || chart.Misses.Meets(dealt.Cells()) {
			dealt = Classic.Deal(rng)
		}
		for c := range imagined.Cells().Each() {
			gaps[c] += 1.0 / fleets
		}
		for c := range dealt.Cells().Each() {
			gaps[c] -= 1.0 / fleets
		}
	}
	if gap := max(slices.Max(gaps[:]), -slices.Min(gaps[:])); gap > 0.05 {
		t.Errorf("a cell's chance of a ship is off by %.2f", gap)
	}
}

func FuzzReadChart(f *testing.F) {
	f.Add("A1 A2 C1 C2", "x2xo")
	f.Add("A1 B2", "xx")
	f.Add("A1 A1", "4")
	f.Fuzz(func(t *testing.T, shots, answers string) {
		chart, err := Russian.ReadChart(shots, answers)
		if err != nil {
			return
		}
		if fleet, err := chart.Imagine(game.SeedOf(1).Rand()); err == nil && (!chart.Hits.Within(fleet.Cells()) || chart.Misses.Meets(fleet.Cells())) {
			t.Errorf("%s does not fit", fleet)
		}
	})
}
