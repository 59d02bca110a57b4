//! How a worker's request and its response travel. The request is JSON. The response is postcard,
//! whose reader is a far smaller download, and which takes no untagged or skipped fields.

use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn write_request(request: &impl Serialize) -> String {
    serde_json::to_string(request).expect("a request is plain data")
}

/// The worker's side.
pub fn serve<Q: DeserializeOwned, A: Serialize>(request: &str, answer: impl FnOnce(&Q) -> A) -> Vec<u8> {
    let request = serde_json::from_str(request).expect("the page and its workers are of one build");
    postcard::to_allocvec(&answer(&request)).expect("a response is plain data")
}

pub fn read_response<A: DeserializeOwned>(bytes: &[u8]) -> Result<A, String> {
    postcard::from_bytes(bytes).map_err(|error| error.to_string())
}
