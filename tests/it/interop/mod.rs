//! Runs against other people's implementations: the programs in `tests/peers`, and OpenSSL.

mod a2a_cards;
mod a2a_clients;
mod a2a_servers;
mod canonical_json;
mod openssl;
mod schemas;
mod signatures;
mod webhooks;
