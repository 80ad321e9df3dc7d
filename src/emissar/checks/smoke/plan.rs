//! The cases that a configuration gives. One that cannot be run is kept, with the reason.

use serde_json::{Value, json};

use crate::check::Finding;
use crate::check::Outcome::{Fail, Inconclusive};
use crate::emissar::a2a::Object;
use crate::emissar::checks::amounts;
use crate::emissar::config::placeholders::FRESH;
use crate::emissar::config::{Action, Scenario, Skill, Tenant};
use crate::emissar::contract::{Amount, Callers, Ruling};

pub struct Case<'a> {
    pub id: String,
    pub(super) trial: Trial<'a>,
}

pub(super) enum Trial<'a> {
    Card,
    /// Nothing is sent: the configuration alone decides.
    Settled(Finding),
    /// `fields` are the whole request, as it is listed. Each task gets its own.
    Derived {
        skill: &'a Skill,
        probe: Probe,
        fields: Object,
    },
    Scenario(&'a Scenario),
}

pub(super) enum Probe {
    Sample,
    /// `is_only_way`: no request that smoke is to approve is held by the rules alone.
    Approve {
        is_only_way: bool,
    },
    Decline,
    /// The same for a request that the system, and not the rules, sends to review.
    DeclineAnswer,
    /// This field is first left out, then sent.
    Missing(String),
    Limit,
    Unsigned {
        can_sign: bool,
    },
}

type Derive<'a> = &'a dyn Fn(&Skill) -> Option<Probe>;

pub(super) const GIVE_A_KEY: &str = "give --key and --signature-agent, or `key` and `signatureAgent` in the profile";

pub fn plan<'a>(tenant: &'a Tenant, scenarios: &'a [Scenario], can_sign: bool, has_fresh: bool) -> Vec<Case<'a>> {
    let listed = |skill: &Skill| if has_fresh { with_stand_ins(skill) } else { skill.clone() };
    let is_surely_held = |skill: &Skill| {
        to_approve(&listed(skill)).is_ok_and(|fields| matches!(skill.rules.apply(&fields), Ruling::OverThreshold(_)))
    };
    let is_only_way = !tenant.skills.iter().any(is_surely_held);
    let groups: [(&str, Derive); 7] = [
        ("skill", &|_| Some(Probe::Sample)),
        ("review", &|skill| has_reviews(skill).then_some(Probe::Approve { is_only_way })),
        ("decline", &|skill| has_reviews(skill).then_some(Probe::Decline)),
        ("decline-answer", &|skill| {
            let passes_rules = |fields: &Object| matches!(skill.rules.apply(fields), Ruling::Passes(_));
            let skill = listed(skill);
            (skill.review_sample.as_ref().is_some_and(passes_rules) && held_by_rules(&skill).is_ok())
                .then_some(Probe::DeclineAnswer)
        }),
        ("missing", &|Skill { rules, .. }| {
            rules.required_fields.first().or(rules.amount_field.as_ref()).cloned().map(Probe::Missing)
        }),
        ("limit", &|skill| skill.rules.amount_limit.as_ref().map(|_| Probe::Limit)),
        ("unsigned", &|skill| (skill.rules.callers != Callers::Any).then_some(Probe::Unsigned { can_sign })),
    ];
    let mut cases = vec![Case { id: "card".into(), trial: Trial::Card }];
    for (group, derive) in groups {
        for (skill, probe) in tenant.skills.iter().filter_map(|skill| Some((skill, derive(skill)?))) {
            let trial = match probe.fields(&listed(skill)) {
                Err(finding) => Trial::Settled(finding),
                Ok(_)
                    if !can_sign && skill.rules.callers != Callers::Any && !matches!(probe, Probe::Unsigned { .. }) =>
                {
                    without_key("the skill serves only signed callers")
                }
                Ok(fields) => Trial::Derived { skill, probe, fields },
            };
            cases.push(Case { id: format!("{group}:{}", skill.id), trial });
        }
    }
    if !tenant.skills.iter().any(has_reviews) {
        let none = Inconclusive.because("no skill has a request that goes to review", "give one a `reviewSample`");
        cases.push(Case { id: "review".into(), trial: Trial::Settled(none) });
    }
    cases.extend(scenarios.iter().map(|scenario| Case {
        id: format!("scenario:{}", scenario.id),
        trial: match !can_sign && must_sign(scenario) {
            true => without_key("a step must be signed"),
            false => Trial::Scenario(scenario),
        },
    }));
    cases
}

impl Case<'_> {
    /// What it sends that may reach the business's system, if the Front Door has the configured rules.
    pub fn acts(&self) -> Vec<String> {
        match &self.trial {
            Trial::Card | Trial::Settled(_) => Vec::new(),
            Trial::Derived { skill, probe, fields } => {
                let is_sent = match probe {
                    Probe::Approve { .. } => true,
                    Probe::Unsigned { can_sign } if !can_sign || !skill.rules.step_up => false,
                    _ => matches!(skill.rules.apply(fields), Ruling::Passes(_)),
                };
                Vec::from_iter(is_sent.then(|| format!("{} {}", skill.id, json!(fields))))
            }
            Trial::Scenario(scenario) => {
                let described = scenario.steps.iter().filter_map(|step| {
                    let (start, message) = match &step.action {
                        Action::Send(skill, message) => (skill.id.as_str(), message),
                        Action::Continue(message) => ("then", message),
                        Action::Decide { .. } | Action::Cancel => return None,
                    };
                    let text = message.text.as_ref().map(|text| format!(" {}", json!(text))).unwrap_or_default();
                    Some(format!("{start} {}{text}", json!(message.fields)))
                });
                described.collect()
            }
        }
    }

    pub fn may_act(&self) -> bool {
        !self.acts().is_empty()
    }

    /// Whether it needs the review queue.
    pub fn decides(&self) -> bool {
        match &self.trial {
            Trial::Derived { probe, .. } => {
                matches!(probe, Probe::Approve { .. } | Probe::Decline | Probe::DeclineAnswer)
            }
            Trial::Scenario(scenario) => scenario.steps.iter().any(|step| matches!(step.action, Action::Decide { .. })),
            Trial::Card | Trial::Settled(_) => false,
        }
    }

    /// Why it will send nothing, if that is known already.
    pub fn excuse(&self) -> Option<&str> {
        match &self.trial {
            Trial::Settled(finding) => Some(&finding.detail),
            _ => None,
        }
    }
}

impl Probe {
    /// The whole request, from this skill's samples.
    pub(super) fn fields(&self, skill: &Skill) -> Result<Object, Finding> {
        match self {
            Self::Sample => sample(skill),
            Self::Approve { .. } | Self::DeclineAnswer => to_approve(skill),
            Self::Decline => declined(skill),
            Self::Missing(_) => complete(skill).ok_or_else(without_sample),
            Self::Limit => {
                let over = skill.rules.amount_limit.as_ref().and_then(|limit| limit.just_over(None));
                with_amount(skill, &over.ok_or_else(without_sample)?)
            }
            Self::Unsigned { .. } => Ok(complete(skill).unwrap_or_default()),
        }
    }
}

/// A request without the field `name`, and then that field. The first has another amount, which the second replaces.
/// It is a lower one, so that a system which pays it does no more harm than the sample.
pub(super) fn in_two_messages(skill: &Skill, fields: &Object, name: &str) -> [Object; 2] {
    let (mut second, mut first): (Object, Object) = fields.clone().into_iter().partition(|(field, _)| field == name);
    for (field, amount) in first.iter_mut().filter(|(field, _)| skill.rules.amount_field.as_ref() == Some(field)) {
        if let Some(asked) = amounts::number(amount).filter(|asked| *asked >= 1.0) {
            second.insert(field.clone(), amount.clone());
            // Odd cents, which no answer holds by chance.
            *amount = json!(((asked * 0.6).floor() * 100.0 + 37.0) / 100.0);
        }
    }
    [first, second]
}

/// The skill, with something in each required field that `--fresh` has yet to supply.
fn with_stand_ins(skill: &Skill) -> Skill {
    let mut skill = skill.clone();
    skill.sample.get_or_insert_default();
    for sample in [&mut skill.sample, &mut skill.review_sample].into_iter().flatten() {
        if let Some(name) =
            skill.rules.amount_field.as_ref().filter(|name| sample.get(*name).and_then(Amount::read).is_none())
        {
            sample.insert(name.clone(), 0.into());
        }
        for name in &skill.rules.required_fields {
            sample.entry(name).or_insert_with(|| format!("{{{{{FRESH}{name}}}}}").into());
        }
    }
    skill
}

fn sample(skill: &Skill) -> Result<Object, Finding> {
    match &skill.sample {
        Some(fields) => as_given(skill, "sample", fields),
        None if stopped_by_rules(skill, &Object::new()).is_none() => Ok(Object::new()),
        None => Err(without_sample()),
    }
}

fn to_approve(skill: &Skill) -> Result<Object, Finding> {
    match &skill.review_sample {
        Some(fields) => as_given(skill, "reviewSample", fields),
        None => held_by_rules(skill),
    }
}

/// Best is a request that the rules hold, because then the system never hears of it.
fn declined(skill: &Skill) -> Result<Object, Finding> {
    let given = skill.review_sample.clone().filter(|fields| stopped_by_rules(skill, fields).is_none());
    held_by_rules(skill).or_else(|finding| given.ok_or(finding))
}

fn has_reviews(skill: &Skill) -> bool {
    skill.review_sample.is_some() || skill.rules.review_amount_over.is_some()
}

/// A request that goes to review whatever the business's system would answer.
fn held_by_rules(skill: &Skill) -> Result<Object, Finding> {
    let rules = &skill.rules;
    let is_held = |fields: &&Object| matches!(rules.apply(fields), Ruling::OverThreshold(_));
    if let Some(given) = skill.review_sample.as_ref().filter(is_held) {
        return Ok(given.clone());
    }
    let Some(threshold) = rules.review_amount_over.as_ref().filter(|_| rules.amount_field.is_some()) else {
        return Err(Inconclusive.because(
            "not run: only the system's answer can send this skill to review",
            "give it a `reviewSample` that the system answers with `needs_human`, or an `amount` over `reviewAmountOver`",
        ));
    };
    let amount = threshold.just_over(rules.amount_limit.as_ref()).ok_or_else(|| {
        Inconclusive.because(
            "not run: every amount over the threshold is also over the limit",
            "set `reviewAmountOver` below `amountLimit`",
        )
    })?;
    with_amount(skill, &amount)
}

/// A sample with another amount. It stays a string where the sample's is one, since the system may expect that.
fn with_amount(skill: &Skill, amount: &Amount) -> Result<Object, Finding> {
    let name = skill.rules.amount_field.as_ref().ok_or_else(without_sample)?;
    let samples = [&skill.sample, &skill.review_sample].into_iter().flatten().cloned().chain([Object::new()]);
    let mut changed = samples.map(|mut fields| {
        let is_text = fields.get(name).is_some_and(Value::is_string);
        fields.insert(name.clone(), if is_text { amount.to_string().into() } else { json!(amount) });
        fields
    });
    changed.find(|fields| !matches!(skill.rules.apply(fields), Ruling::Incomplete { .. })).ok_or_else(without_sample)
}

fn complete(skill: &Skill) -> Option<Object> {
    let mut samples = [&skill.sample, &skill.review_sample].into_iter().flatten();
    samples.find(|fields| stopped_by_rules(skill, fields).is_none()).cloned()
}

fn as_given(skill: &Skill, key: &str, fields: &Object) -> Result<Object, Finding> {
    let Some(why) = stopped_by_rules(skill, fields) else { return Ok(fields.clone()) };
    let is_path = matches!(skill.rules.apply(fields), Ruling::Incomplete { missing, .. } if missing.iter().any(|name| name.contains('.')));
    let nesting = if is_path { "; a rule names a top-level field, never a path into one" } else { "" };
    Err(Fail.because(format!("its `{key}` {why}"), format!("correct the `{key}` in frontdoor.toml{nesting}")))
}

fn stopped_by_rules(skill: &Skill, fields: &Object) -> Option<String> {
    match skill.rules.apply(fields) {
        Ruling::Incomplete { unusable_amount: Some(name), .. } => Some(format!("has no usable amount in {name}")),
        Ruling::Incomplete { missing, .. } => Some(format!("lacks {}", missing.join(", "))),
        Ruling::OverLimit { limit, .. } => Some(format!("is over the limit of {limit}")),
        Ruling::OverThreshold(_) | Ruling::Passes(_) => None,
    }
}

fn must_sign(scenario: &Scenario) -> bool {
    let mut callers = Callers::Any;
    scenario.steps.iter().any(|step| {
        if let Action::Send(skill, _) = &step.action {
            callers = skill.rules.callers;
        }
        match &step.action {
            Action::Send(_, message) | Action::Continue(message) => message.signed.unwrap_or(callers != Callers::Any),
            Action::Decide { .. } | Action::Cancel => false,
        }
    })
}

fn without_sample() -> Finding {
    Inconclusive.because(
        "not run: the skill needs fields, and has no `sample` that its rules let through",
        "give it such a `sample` in frontdoor.toml",
    )
}

fn without_key(why: &str) -> Trial<'static> {
    Trial::Settled(Inconclusive.because(format!("not run: {why}, and there is no key for this Front Door"), GIVE_A_KEY))
}
