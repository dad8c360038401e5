//! The one list of findings.

use serde::{Deserialize, Serialize};

/// Hands the list of findings to another macro: for each, its variant of [`FindingCode`] and the name of its file in
/// the engine's `checks` folder. The enum and the engine's table of checks are both made from it.
#[macro_export]
macro_rules! with_finding_codes {
    ($make:ident) => {
        $make! {
            AnnotationsTooLong => annotations_too_long,
            ApplicationName => application_name,
            ApplicationReset => application_reset,
            ArgocdVersion => argocd_version,
            ConflictingSetting => conflicting_setting,
            CurlyQuotes => curly_quotes,
            DuplicateApplication => duplicate_application,
            DuplicateKey => duplicate_key,
            ErasesWholeResource => erases_whole_resource,
            ExcludedResource => excluded_resource,
            GeneratesNothing => generates_nothing,
            GitChangeLost => git_change_lost,
            HelmEscaping => helm_escaping,
            HiddenDrift => hidden_drift,
            HidesCriticalField => hides_critical_field,
            HookSurprise => hook_surprise,
            InputLimit => input_limit,
            JqAssignment => jq_assignment,
            JqDoesNotCompile => jq_does_not_compile,
            JqFailsSilently => jq_fails_silently,
            JqTimeout => jq_timeout,
            JqUnsupported => jq_unsupported,
            KeyAlreadyErased => key_already_erased,
            ListPosition => list_position,
            ManagerKey => manager_key,
            ManagersNeedBothSides => managers_need_both_sides,
            MissingDefinition => missing_definition,
            NamespaceMetadata => namespace_metadata,
            NeedsGoTemplate => needs_go_template,
            NeedsNewerArgocd => needs_newer_argocd,
            NoReason => no_reason,
            NotAManifest => not_a_manifest,
            NotRules => not_rules,
            OneSidedRule => one_sided_rule,
            OrderDependent => order_dependent,
            OverwrittenOnSync => overwritten_on_sync,
            PasteRepaired => paste_repaired,
            PatchSurprise => patch_surprise,
            PathNotFound => path_not_found,
            PointerMalformed => pointer_malformed,
            PointerUnescapedSlash => pointer_unescaped_slash,
            PointerWildcard => pointer_wildcard,
            PruneLosesData => prune_loses_data,
            RecreateLosesData => recreate_loses_data,
            RedundantRule => redundant_rule,
            RefusedSetting => refused_setting,
            RepeatedResource => repeated_resource,
            RetriedUntilDefined => retried_until_defined,
            RetryPolicy => retry_policy,
            SelectsNothing => selects_nothing,
            SelfHeal => self_heal,
            SeveralApplications => several_applications,
            SharedResource => shared_resource,
            SyncCannotStart => sync_cannot_start,
            SyncFails => sync_fails,
            TemplateError => template_error,
            TemplateUnsupported => template_unsupported,
            UnknownApplication => unknown_application,
            UnknownCompareOption => unknown_compare_option,
            UnknownHook => unknown_hook,
            UnknownKey => unknown_key,
            UnknownManager => unknown_manager,
            UnknownSyncOption => unknown_sync_option,
            UnreadableYaml => unreadable_yaml,
            UnrenderedTemplate => unrendered_template,
            UpdatesOnly => updates_only,
            WaveDoesNotWait => wave_does_not_wait,
            WaveOrder => wave_order,
            WaveUnreadable => wave_unreadable,
        }
    };
}

macro_rules! declare_enum {
    ($($variant:ident => $file:ident,)*) => {
        /// Which check a finding comes from. In a report it is in kebab case, such as `pointer-wildcard`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        pub enum FindingCode {
            $(
                #[doc = concat!("See `checks/", stringify!($file), ".rs` in the engine.")]
                $variant,
            )*
        }

        impl FindingCode {
            /// Every code, in alphabetical order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }
    };
}

with_finding_codes!(declare_enum);

impl FindingCode {
    /// The code as a report has it.
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_has_one_spelling_and_the_list_is_sorted() {
        assert!(FindingCode::ALL.is_sorted_by_key(|code| code.as_str()));
        for code in FindingCode::ALL {
            assert_eq!(serde_json::to_value(code).unwrap(), code.as_str());
            assert_eq!(code.as_str().parse(), Ok(*code));
        }
    }
}
