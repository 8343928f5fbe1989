package train

import (
	"math"

	"github.com/understudy-games/understudy/internal/general/portable"
)

const (
	// batchLessons and batchFeatures end a batch, which is shuffled so that one
	// game's lessons do not all push the same way at once.
	batchLessons  = 1500
	batchFeatures = 1 << 20
	// clip stops a move's chance from changing much within one batch, as in PPO.
	clip = 0.25
	// variety weighs a bonus that keeps moves from being given up too soon.
	variety = 0.03
)

func (l *learner) full() bool {
	return len(l.lessons)*l.readings >= batchLessons || len(l.store) >= batchFeatures
}

// update learns the lessons and forgets them.
func (l *learner) update() {
	var values, gains float32 = 1e-9, 1e-9
	for i := range l.lessons {
		value, gain := l.lessons[i].surprise()
		values, gains = values+value*value, gains+gain*gain
	}
	n, gainWeight := float32(len(l.lessons)), l.gains*l.model.Foresight
	valueUnit, gainUnit := 1/portable.Sqrt(values/n), gainWeight/portable.Sqrt(gains/n)
	var pushes []float32
	for _, i := range l.rng.Perm(len(l.lessons) * l.readings) {
		at := &l.lessons[i%len(l.lessons)]
		l.model.Net.LearnForecast(&at.Decision, at.target, l.pace)
		l.model.Net.Choose(&at.Decision, &l.choice)
		value, gain := at.surprise()
		advantage := (value*valueUnit + gain*gainUnit) / portable.Sqrt(1+gainWeight*gainWeight)
		pushes = at.pushes(pushes[:0], l.choice.Chances, min(max(advantage, -4), 4), variety*l.pace, l.doubt)
		l.thin(pushes)
		l.model.Net.LearnChoice(&at.Decision, &l.choice, pushes, l.pace)
	}
	l.lessons, l.store = l.lessons[:0], l.store[:0]
}

// leastPush is the smallest push that is worth a step.
const leastPush = 0.002

// thin rounds small pushes up or down by lot. Leaving them all out would push the
// other moves one way, which among many moves outweighs what there is to learn.
func (l *learner) thin(pushes []float32) {
	lot := leastPush * l.rng.Float32()
	for i, push := range pushes {
		if portable.Abs(push) >= leastPush {
			continue
		}
		if pushes[i], lot = 0, lot-portable.Abs(push); lot < 0 {
			pushes[i], lot = float32(math.Copysign(leastPush, float64(push))), lot+leastPush
		}
	}
}

func (at *lesson) surprise() (value, gain float32) {
	return at.target.Values[at.Seat] - at.expected.Values[at.Seat], at.target.Gain - at.expected.Gain
}

// pushes appends the gradient for each move's preference.
func (at *lesson) pushes(pushes, chances []float32, advantage, bonus, doubt float32) []float32 {
	if at.wanted != nil {
		for i, chance := range chances {
			pushes = append(pushes, at.wanted[i]-chance)
		}
		return pushes
	}
	ratio := chances[at.taken] / at.chance
	if advantage > 0 && ratio > 1+clip || advantage < 0 && ratio < 1-clip {
		advantage = 0
	}
	var entropy float32
	for _, chance := range chances {
		entropy -= chance * portable.Log(chance+1e-9)
	}
	for _, chance := range chances {
		pushes = append(pushes, -chance*(advantage+bonus*(portable.Log(chance+1e-9)+entropy))+doubt*(1/float32(len(chances))-chance))
	}
	pushes[at.taken] += advantage
	return pushes
}
