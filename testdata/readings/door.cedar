permit (principal, action in [Action::"api", Action::"pay"], resource);

forbid (principal, action == Action::"pay", resource)
when { context.args has body.amount && context.args.body.amount > 5000 };

forbid (principal, action == Action::"api", resource)
when { context.args has query.role && context.args.query.role == "admin" };
