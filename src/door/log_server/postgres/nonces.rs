//! The nonces that doors share through PostgreSQL. The database's clock decides when one is forgotten.

use std::collections::HashSet;

use tokio_postgres::Client;
use tokio_postgres::types::Type;

use super::connection::{BEGIN, Outcome};
use crate::door::nonces::{Nonce, NonceRejection};

/// `frontdoor_forgotten` has one row: the latest signature whose nonce is gone. Its lock orders all spending.
pub const SCHEMA: &str = "
    CREATE TABLE frontdoor_nonces (name bytea PRIMARY KEY, created bigint NOT NULL, until bigint NOT NULL);
    CREATE INDEX ON frontdoor_nonces (until);
    CREATE TABLE frontdoor_forgotten (created bigint NOT NULL);
    INSERT INTO frontdoor_forgotten VALUES (0);";

/// All of one request's nonces, or none.
pub async fn spend(client: &Client, requests: &[Vec<Nonce>]) -> Outcome<Vec<Result<(), NonceRejection>>> {
    const FORGET: &str = "WITH gone AS (
            DELETE FROM frontdoor_nonces WHERE until < floor(extract(epoch FROM now()))::bigint RETURNING created
        ) UPDATE frontdoor_forgotten SET created = greatest(created, (SELECT max(created) FROM gone)) RETURNING created";
    const ADD: &str = "INSERT INTO frontdoor_nonces SELECT * FROM unnest($1, $2, $3) ON CONFLICT DO NOTHING";
    let names = Vec::from_iter(requests.iter().flatten().map(|nonce| &nonce.name[..]));
    let names = [(&names as _, Type::BYTEA_ARRAY)];
    let begin = format!("{BEGIN}; SELECT FROM frontdoor_forgotten FOR UPDATE");
    let ((), forgotten, spent) = tokio::try_join!(
        biased;
        client.batch_execute(&begin),
        client.query_typed_one(FORGET, &[]),
        client.query_typed("SELECT name FROM frontdoor_nonces WHERE name = ANY ($1)", &names),
    )?;
    let forgotten: i64 = forgotten.try_get(0)?;
    let mut spent: HashSet<&[u8]> = spent.iter().map(|row| row.get(0)).collect();
    let mut taken = Vec::new();
    let mut outcomes = Vec::new();
    for nonces in requests {
        outcomes.push(if nonces.iter().any(|nonce| spent.contains(&nonce.name[..])) {
            Err(NonceRejection::Spent)
        } else if nonces.iter().any(|nonce| nonce.created <= forgotten) {
            Err(NonceRejection::TooOldToTell)
        } else {
            spent.extend(nonces.iter().map(|nonce| &nonce.name[..]));
            taken.extend(nonces.iter().map(|nonce| (&nonce.name[..], nonce.created, nonce.until)));
            Ok(())
        });
    }
    let (names, created, until): (Vec<_>, Vec<_>, Vec<_>) = taken.into_iter().collect();
    let values = [(&names as _, Type::BYTEA_ARRAY), (&created as _, Type::INT8_ARRAY), (&until as _, Type::INT8_ARRAY)];
    tokio::try_join!(biased; client.execute_typed(ADD, &values), client.batch_execute("COMMIT"))?;
    Ok(outcomes)
}
