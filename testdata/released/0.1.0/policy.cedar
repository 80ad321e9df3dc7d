// The action is the name of a route in door.json. What no permit allows is denied, and so is a request
// on which any rule fails, as by reading an attribute that is not there: test with `has` first.

// Anyone may read the catalogue.
@id("browse")
permit (principal, action == Action::"catalogue", resource);

// An agent with a grant for this route may ask for a refund of 1 to 5,000, in whole units such as cents.
// The limit is in the permit, so that a body which the door cannot read as JSON is denied too.
@id("small-refunds")
permit (principal, action == Action::"refund", resource)
when {
  context.facts.arrival.class == "verified" &&
  context.args has body &&
  context.args.body has amount &&
  context.args.body.amount >= 1 &&
  context.args.body.amount <= 5000
};

// No address, and no verified agent, gets more than 100 requests in 10 seconds.
@id("too-fast")
forbid (principal, action, resource)
when { context.facts.arrival.rate.burst > 100 };
