//! Expressions against what gojq gives.
