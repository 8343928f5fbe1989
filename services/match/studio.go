package match

import (
	"cmp"
	"context"

	understudyv1 "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
	"github.com/understudy-games/understudy/services/match/internal/api"
	"github.com/understudy-games/understudy/services/match/internal/approval"
	"github.com/understudy-games/understudy/services/match/internal/notice"
	"github.com/understudy-games/understudy/services/match/internal/saved"
)

// studio is the part of a [Config] that puts the studio's backend in charge, once it is checked.
type studio struct {
	features *understudyv1.Features
	// webhook and approve are nil unless they are set.
	webhook, approve *notice.Endpoint
}

func (c *Config) studio() (s studio, err error) {
	s.features = &understudyv1.Features{NoGuests: c.NoGuests, NoPlayerMatches: c.NoPlayerMatches}
	s.features.Emotes, err = api.ReadEmotes(c.Emotes)
	if err == nil && c.WebhookURL != "" {
		s.webhook, err = notice.NewEndpoint("--webhook-url", c.WebhookURL, c.WebhookSecrets)
	}
	if err == nil && c.ApproveURL != "" {
		s.approve, err = notice.NewEndpoint("--approve-url", c.ApproveURL, c.WebhookSecrets)
	}
	return s, err
}

// approvals returns the approver, which is nil if seats need none, and the function that
// archives a finished match.
func (s *Service) approvals() (*approval.Approver, func(context.Context, *saved.Match) error) {
	if s.studio.approve == nil {
		return nil, s.sql.Archive
	}
	approver := approval.NewApprover(s.sql, s.studio.approve, s.store.WallTime)
	return approver, func(ctx context.Context, m *saved.Match) error {
		defer approver.Wake(ctx, m)
		return s.sql.Archive(ctx, m)
	}
}

// settleApprovals works until life ends, if there is a backend to tell. Approvals that are
// still open are settled even once the operator has stopped asking for new ones.
func (s *Service) settleApprovals(life context.Context, matches approval.Matches, entries approval.Entries) {
	if results := cmp.Or(s.studio.webhook, s.studio.approve); results != nil {
		approval.NewSettler(s.sql, matches, entries, s.copies, results, s.store.WallTime).Run(life)
	}
}
