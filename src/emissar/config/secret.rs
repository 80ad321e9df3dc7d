//! The secrets that a Front Door shares with a business, by name.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Secret {
    Webhook,
    Notice,
    Zendesk,
    Reviewer,
}

impl Secret {
    pub const ALL: [Self; 4] = [Self::Webhook, Self::Notice, Self::Zendesk, Self::Reviewer];

    pub fn variable(self) -> &'static str {
        match self {
            Self::Webhook => "FRONTDOOR_WEBHOOK_SECRET",
            Self::Notice => "FRONTDOOR_NOTICE_SECRET",
            Self::Zendesk => "FRONTDOOR_ZENDESK_SECRET",
            Self::Reviewer => "FRONTDOOR_REVIEWER_TOKEN",
        }
    }

    /// It also names the development one's file, so it never changes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Webhook => "webhook secret",
            Self::Notice => "notice secret",
            Self::Zendesk => "Zendesk secret",
            Self::Reviewer => "reviewer token",
        }
    }
}
