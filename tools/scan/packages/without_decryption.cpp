// Debian's static libarchive calls these functions of nettle, which is under the LGPL. It does so only to decrypt a zip
// file with a passphrase, and the command never gives one. With stand-ins, nettle is not linked in.

#include <cstdlib>

#if defined(ARCHCOMPAT_STATIC_LIBARCHIVE)
extern "C" {
void nettle_aes128_encrypt() { std::abort(); }
void nettle_aes128_set_encrypt_key() { std::abort(); }
void nettle_aes192_encrypt() { std::abort(); }
void nettle_aes192_set_encrypt_key() { std::abort(); }
void nettle_aes256_encrypt() { std::abort(); }
void nettle_aes256_set_encrypt_key() { std::abort(); }
void nettle_pbkdf2_hmac_sha1() { std::abort(); }
void nettle_hmac_sha1_digest() { std::abort(); }
void nettle_hmac_sha1_set_key() { std::abort(); }
void nettle_hmac_sha1_update() { std::abort(); }
}
#endif
