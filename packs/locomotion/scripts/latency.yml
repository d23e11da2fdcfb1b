# With a ping of 200 ms, the server hears the click after 100 ms and the jab shows after 200.
controller: walker
latency: 200
until: 1s
timeline:
  - {at: 0, click: LEFT}
  - {at: 100, expect: {state: jab, client: {upper: {state: empty}}}}
  - {at: 200, expect: {client: {upper: {state: jab}}}}
  - {at: 600, expect: {state: null, client: {upper: {state: empty}}}}
