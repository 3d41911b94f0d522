//! The parameters of the client's messages.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::rpc::RequestId;
use super::{FixArgument, Position, TextRange};

/// `None` if the parameters are malformed.
pub fn decode<T: DeserializeOwned>(params: &Value) -> Option<T> {
    T::deserialize(params).ok()
}

/// For a field that the server can do without, so that a malformed one does not cost the whole message.
fn or_none<'de, D: Deserializer<'de>, T: DeserializeOwned>(deserializer: D) -> Result<Option<T>, D::Error> {
    Ok(decode(&Value::deserialize(deserializer)?))
}

/// What every message about a document has, beside the parameters of its method.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DocumentParams {
    pub text_document: DocumentId,
}

#[derive(Deserialize)]
pub struct DocumentId {
    pub uri: String,
    #[serde(default, deserialize_with = "or_none")]
    pub version: Option<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OpenParams {
    pub text_document: DocumentText,
}

#[derive(Deserialize)]
pub struct DocumentText {
    pub text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ChangeParams {
    pub content_changes: Vec<ContentChange>,
}

#[derive(Deserialize)]
pub struct ContentChange {
    /// Without one, the whole text is replaced.
    pub range: Option<TextRange>,
    pub text: String,
}

#[derive(Deserialize)]
pub struct PositionParams {
    pub position: Position,
}

#[derive(Deserialize)]
pub struct RangeParams {
    pub range: TextRange,
}

#[derive(Deserialize)]
pub struct ActionParams {
    pub range: TextRange,
    #[serde(default, deserialize_with = "or_none")]
    pub context: Option<ActionContext>,
}

#[derive(Deserialize)]
pub struct ActionContext {
    /// The kinds of action that are wanted, if not all.
    pub only: Option<Vec<String>>,
    /// 1 if the user has asked for actions, and has not merely moved the cursor.
    #[serde(rename = "triggerKind", default, deserialize_with = "or_none")]
    pub trigger_kind: Option<u8>,
}

#[derive(Deserialize)]
pub struct CommandParams {
    pub command: String,
    pub arguments: [FixArgument; 1],
}

#[derive(Deserialize)]
pub struct CancelParams {
    pub id: RequestId,
}
