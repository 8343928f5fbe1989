package backend_test

import (
	"time"

	"github.com/understudy-games/understudy/internal/rig"
	v1 "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
)

// letClockPass waits until one player's replica is well past the present time of another's.
// Each has its own estimate of Redis's clock for each shard, so what follows at once could
// seem earlier, even on the same replica.
func letClockPass(match string, later, earlier *rig.Player) {
	mark := earlier.Get(match).GetServerTime().AsTime().Add(250 * time.Millisecond)
	later.Await(match, "a later time", func(m *v1.Match) bool { return m.GetServerTime().AsTime().After(mark) })
}
