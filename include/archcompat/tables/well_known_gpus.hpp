#pragma once

#include <archcompat/model/version.hpp>

ARCHCOMPAT_BEGIN

/// The best-known products of a capability, as "A100, A30". Empty if it has none.
[[nodiscard]] constexpr const char* well_known_gpus(cc capability) noexcept {
  switch (detail::arch_number(capability)) {
    case 30: return "GTX 680, Tesla K10";
    case 32: return "Jetson TK1";
    case 35: return "GTX 780, Tesla K40";
    case 37: return "Tesla K80";
    case 50: return "GTX 750 Ti";
    case 52: return "GTX 980, Tesla M60";
    case 53: return "Jetson Nano";
    case 60: return "Tesla P100";
    case 61: return "GTX 1080, Tesla P40";
    case 62: return "Jetson TX2";
    case 70: return "V100";
    case 72: return "Jetson AGX Xavier";
    case 75: return "T4, RTX 2080";
    case 80: return "A100, A30";
    case 86: return "A10, RTX 3090";
    case 87: return "Jetson AGX Orin";
    case 89: return "L4, L40S, RTX 4090";
    case 90: return "H100, H200";
    case 100: return "B200";
    case 103: return "B300";
    case 107: return "VR200";
    case 110: return "Jetson T5000";
    case 120: return "RTX 5090";
    case 121: return "DGX Spark";
    default: return "";
  }
}

ARCHCOMPAT_END
