package testgames

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/understudy-games/understudy/pkg/game"
)

const auctionSeats, auctionCash = 3, 30

var auctionGoods = []string{"salt", "silk", "tea", "wool"}

// Auction is a sale of twelve lots in random order: one, two and three crates of each
// of four goods. Each seat has 30 coins and secret tips of 0, 1, 2 and 4, one for each
// good, and a crate is worth the sum of all tips for its good. The seats take turns to
// open. Each bids once for a lot, above the last bid, or passes, and the highest
// bidder pays. A seat scores its coins and the worth of its crates.
var Auction game.Game = &rules[*AuctionView]{
	id: "auction", variants: []game.Variant{{ID: "three", Seats: auctionSeats}},
	start: func(seats int, rng *rand.Rand) *AuctionView {
		v := &AuctionView{}
		for range seats {
			v.Traders = append(v.Traders, &AuctionTrader{Cash: auctionCash})
		}
		for _, good := range auctionGoods {
			for crates := range int64(3) {
				v.Catalogue = append(v.Catalogue, &AuctionLot{Good: good, Crates: 1 + crates})
			}
		}
		drawLot(v, rng)
		dealTips(v, game.Spectator, rng)
		return v
	},
	moves: func(v *AuctionView) (int, []string) {
		if v.OnSale == nil {
			return 0, nil
		}
		seat, least := (int(v.Opener)+len(v.Bids))%auctionSeats, int64(1)
		for _, bid := range v.Bids {
			least = max(least, bid+1)
		}
		moves := append(make([]string, 0, 1+auctionCash), "pass")
		for bid := least; bid <= v.Traders[seat].Cash; bid++ {
			moves = append(moves, strconv.FormatInt(bid, 10))
		}
		return seat, moves
	},
	play: func(v *AuctionView, move string, chance game.Chance) []int32 {
		bid, _ := strconv.ParseInt(move, 10, 64) // A pass is 0.
		if v.Bids = append(v.Bids, bid); len(v.Bids) < auctionSeats {
			return nil
		}
		if price := slices.Max(v.Bids); price > 0 {
			buyer := v.Traders[(int(v.Opener)+slices.Index(v.Bids, price))%auctionSeats]
			if buyer.Stock == nil {
				buyer.Stock = map[string]int64{}
			}
			buyer.Cash -= price
			buyer.Stock[v.OnSale.Good] += v.OnSale.Crates
		}
		if v.OnSale, v.Bids, v.Opener = nil, nil, (v.Opener+1)%auctionSeats; len(v.Catalogue) > 0 {
			drawLot(v, chance)
		}
		return nil
	},
	scores: func(v *AuctionView) (scores []int) {
		for _, t := range v.Traders {
			wealth := t.Cash
			for _, good := range auctionGoods {
				for _, other := range v.Traders {
					wealth += t.Stock[good] * other.Tips[good]
				}
			}
			scores = append(scores, int(wealth))
		}
		return scores
	},
	hide: func(v *AuctionView, viewer int) {
		for seat, t := range v.Traders {
			if seat != viewer && v.OnSale != nil {
				t.Tips = nil
			}
		}
	},
	imagine: dealTips,
}

func drawLot(v *AuctionView, chance game.Chance) {
	i := chance.IntN(len(v.Catalogue))
	v.OnSale = v.Catalogue[i]
	v.Catalogue = slices.Delete(v.Catalogue, i, i+1)
}

// dealTips gives all but one seat their tips, unless the end has made them public.
func dealTips(v *AuctionView, but int, rng *rand.Rand) {
	for seat, t := range v.Traders {
		if seat != but && v.OnSale != nil {
			t.Tips = map[string]int64{}
			for i, at := range rng.Perm(len(auctionGoods)) {
				t.Tips[auctionGoods[at]] = [...]int64{0, 1, 2, 4}[i]
			}
		}
	}
}
