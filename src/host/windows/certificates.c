/* Asks Windows whether it trusts the server of a TLS connection. */
#include "system.h"

#define SECURITY_WIN32
#include <wincrypt.h>

#include <schannel.h>
#include <security.h>

static bool suits_server(cd_host *host, PCCERT_CHAIN_CONTEXT chain, const char *server)
{
    cd_arena *arena = cd_arena_create();
    SSL_EXTRA_CERT_CHAIN_POLICY_PARA https = {.dwAuthType = AUTHTYPE_SERVER, .pwszServerName = cd_widen(arena, server)};
    https.cbSize = sizeof https;
    CERT_CHAIN_POLICY_PARA policy = {.cbSize = sizeof policy, .pvExtraPolicyPara = &https};
    CERT_CHAIN_POLICY_STATUS status = {.cbSize = sizeof status};
    bool has_answer = CertVerifyCertificateChainPolicy(CERT_CHAIN_POLICY_SSL, chain, &policy, &status);
    DWORD error = has_answer ? status.dwError : GetLastError();
    cd_arena_destroy(arena);
    return (has_answer && !error) || cd_fail_with_code(host, error);
}

static bool trusts_server(cd_host *host, void *schannel_context, const char *server)
{
    PCCERT_CONTEXT certificate = NULL;
    SECURITY_STATUS status =
        QueryContextAttributesW(schannel_context, SECPKG_ATTR_REMOTE_CERT_CONTEXT, (void *)&certificate);
    if (status != SEC_E_OK || !certificate)
        return cd_fail(host, "the server showed no certificate");

    char server_use[] = szOID_PKIX_KP_SERVER_AUTH;
    char *uses[] = {server_use};
    CERT_CHAIN_PARA wanted = {.cbSize = sizeof wanted, .RequestedUsage = {USAGE_MATCH_TYPE_AND, {1, uses}}};
    PCCERT_CHAIN_CONTEXT chain = NULL;
    /* The certificate's own store holds the intermediates that the server sent. */
    bool has_chain =
        CertGetCertificateChain(NULL, certificate, NULL, certificate->hCertStore, &wanted, 0, NULL, &chain);
    bool is_trusted = has_chain ? suits_server(host, chain, server) : cd_fail_with_last_error(host);
    if (has_chain)
        CertFreeCertificateChain(chain);
    CertFreeCertificateContext(certificate);
    return is_trusted;
}

void cd_install_certificates(cd_host *host)
{
    host->trusts_server = trusts_server;
}
