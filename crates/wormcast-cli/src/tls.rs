//! TLS for `https` links, built with no C compiler.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use rustls::crypto::CryptoProvider;
use rustls::{ClientConfig, RootCertStore};
use tokio_tungstenite::Connector;
use tokio_tungstenite::tungstenite::Error;

/// Returns a connector that trusts the system's certificates, or Mozilla's if it has none.
pub fn connector() -> Result<Connector> {
    let provider = provider().context(
        "this build cannot open https links on this processor: open the link in a browser, \
        or build with `--features tls`",
    )?;
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    if roots.is_empty() {
        roots.extend(webpki_roots::TLS_SERVER_ROOTS.iter().cloned());
    }
    let config = ClientConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();
    Ok(Connector::Rustls(Arc::new(config)))
}

/// Returns what was wrong with the server's certificate, if that was the cause of this `error`.
pub fn certificate_fault(error: &Error) -> Option<anyhow::Error> {
    let Error::Io(error) = error else { return None };
    let error = error.get_ref()?.downcast_ref()?;
    matches!(error, rustls::Error::InvalidCertificate(_))
        .then(|| anyhow!("the server's certificate is not trusted: {error}"))
}

#[cfg(feature = "tls")]
#[allow(deprecated, reason = "it lacks only post-quantum key exchange, and runs on any processor")]
fn provider() -> Option<CryptoProvider> {
    Some(rustls::crypto::ring::default_provider())
}

/// graviola panics on a processor that lacks any of these instructions.
#[cfg(not(feature = "tls"))]
fn provider() -> Option<CryptoProvider> {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;
        let has_crypto = has!("aes") && has!("pclmulqdq");
        if has_crypto && has!("avx") && has!("avx2") && has!("adx") && has!("bmi1") && has!("bmi2")
        {
            return Some(rustls_graviola::default_provider());
        }
    }
    #[cfg(target_arch = "aarch64")]
    {
        use std::arch::is_aarch64_feature_detected as has;
        if has!("neon") && has!("aes") && has!("pmull") && has!("sha2") {
            return Some(rustls_graviola::default_provider());
        }
    }
    None
}
