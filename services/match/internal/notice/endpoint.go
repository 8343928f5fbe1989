package notice

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// maxAnswer is how much of an answer is read, in bytes.
const maxAnswer = 16 << 10

// An Endpoint is an address of the studio's backend. What it is sent follows the
// Standard Webhooks specification.
type Endpoint struct {
	address string
	signers []*standardwebhooks.Webhook
	client  *http.Client
}

// NewEndpoint returns the endpoint that a flag names. It signs with every secret, so
// that one can be rotated.
func NewEndpoint(flag, address string, secrets []string) (*Endpoint, error) {
	e := &Endpoint{address: strings.TrimSpace(address), client: newClient()}
	if !isWebAddress(e.address) {
		return nil, fmt.Errorf("%s must start with https:// or http://", flag)
	}
	badSecret := errors.New("--webhook-secret must be whsec_ and then at least 24 random bytes in base64 (openssl rand -base64 32 makes them)")
	for _, secret := range secrets {
		secret = strings.TrimPrefix(strings.TrimSpace(secret), "whsec_")
		signer, err := standardwebhooks.NewWebhook(secret)
		if err != nil || len(secret) < 24*4/3 {
			return nil, badSecret
		}
		e.signers = append(e.signers, signer)
	}
	if len(e.signers) == 0 {
		return nil, badSecret
	}
	return e, nil
}

// PartSize is how many players one webhook's standings tell of. It keeps a body within the
// 100 kB that web frameworks commonly accept.
const PartSize = 250

// Body returns the JSON of a message to an endpoint. Data must be plain texts and numbers.
func Body(kind string, at time.Time, data any) []byte {
	body, _ := json.Marshal(struct {
		Type      string    `json:"type"`
		Timestamp time.Time `json:"timestamp"`
		Data      any       `json:"data"`
	}{kind, at.UTC(), data})
	return body
}

// Post sends a body under an id, and returns the answer's status and the start of its
// body. Any status but 2xx comes with an error too.
func (e *Endpoint) Post(ctx context.Context, id string, body []byte) (status int, answer []byte, err error) {
	now, signatures := time.Now(), make([]string, len(e.signers))
	for i, signer := range e.signers {
		if signatures[i], err = signer.Sign(id, now, body); err != nil {
			return 0, nil, err
		}
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, e.address, bytes.NewReader(body))
	if err != nil {
		return 0, nil, withoutURL(err)
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set(standardwebhooks.HeaderWebhookID, id)
	req.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	req.Header.Set(standardwebhooks.HeaderWebhookSignature, strings.Join(signatures, " "))
	res, err := e.client.Do(req)
	if err != nil {
		return 0, nil, withoutURL(err)
	}
	defer res.Body.Close()
	answer, _ = io.ReadAll(io.LimitReader(res.Body, maxAnswer)) // The status holds without it.
	if res.StatusCode/100 != 2 {
		err = failedAnswer("the receiver", res, 0)
	}
	return res.StatusCode, answer, err
}
