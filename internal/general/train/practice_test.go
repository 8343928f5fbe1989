package train

import (
	"slices"
	"testing"

	"github.com/understudy-games/understudy/internal/general/portable"
	"github.com/understudy-games/understudy/pkg/game"
)

func TestSmallPushesKeepTheirWorthWhenThinned(t *testing.T) {
	const rounds = 4000
	l := learner{rng: game.SeedOf(1).Rand()}
	pushes := append(slices.Repeat([]float32{leastPush / 4, -leastPush / 10}, 20), -0.5)
	means, steps := make([]float32, len(pushes)), 0
	for range rounds {
		thinned := slices.Clone(pushes)
		l.thin(thinned)
		for i, push := range thinned {
			if means[i] += push / rounds; push != 0 {
				steps++
			}
		}
	}
	for i, mean := range means {
		if portable.Abs(mean/pushes[i]-1) > 0.2 {
			t.Errorf("a push of %v is %v on average", pushes[i], mean)
		}
	}
	if steps > rounds*len(pushes)/4 {
		t.Errorf("%d of %d pushes take a step", steps/rounds, len(pushes))
	}
}
