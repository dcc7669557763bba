#pragma once

// Keeps a shared library from exporting the members that the compiler writes for a public type: constructors, the
// destructor, assignments and the virtual table. No attribute reaches them, and declaring them would stop the type from
// being an aggregate in C++20. So the assembler is told their mangled names. It ignores those that a file doesn't use.

#include <archcompat/model/config.hpp>

#if defined(__ELF__) && !defined(__CUDA_ARCH__)

// Each name comes after its length. A test finds the types that are missing here.
#define ARCHCOMPAT_DETAIL_PUBLIC_TYPES                                                                            \
  "6advice,16architecture_row,9arch_plan,14assess_options,6binary,10branch_row,11byte_source,6choice,9complaint," \
  "10conditions,12decompressor,6device,13device_result,14driver_version,11file_result,9floor_row,"                \
  "17host_compiler_row,5image,12jit_settings,12kernel_lists,7machine,13memory_source,13module_counts,"            \
  "12module_group,13module_record,7options,12read_options,12slice_source,6target,11toolkit_row,11translation,"    \
  "14interface_base,13basic_versionINS0_6cc_tagEE,13basic_versionINS0_11toolkit_tagEE,"                           \
  "13basic_versionINS0_11ptx_isa_tagEE,6parsedINS0_6driverEE,6parsedINS0_13basic_versionINS0_11toolkit_tagEEEE"

#define ARCHCOMPAT_DETAIL_MANGLED_TYPE "N10archcompat%c0" ARCHCOMPAT_DETAIL_QUOTE(ARCHCOMPAT_DETAIL_NAMESPACE) "\\type"
#define ARCHCOMPAT_DETAIL_HIDE_SYMBOL(name) ".weak " name "\n.hidden " name "\n"

ARCHCOMPAT_BEGIN
namespace detail {

/// Never called: only the directives in it matter.
__attribute__((used)) inline void hide_implicit_members() noexcept {
  // clang-format off
  __asm__(".irp type," ARCHCOMPAT_DETAIL_PUBLIC_TYPES "\n"
          ".irp member,C1Ev,C2Ev,C1ERKS1_,C2ERKS1_,C1EOS1_,C2EOS1_,D0Ev,D1Ev,D2Ev,aSERKS1_,aSEOS1_\n"
          ARCHCOMPAT_DETAIL_HIDE_SYMBOL("_Z" ARCHCOMPAT_DETAIL_MANGLED_TYPE "\\member")
          ".endr\n"
          ".irp end,E\n"  // a plain E would become part of the name \type
          ARCHCOMPAT_DETAIL_HIDE_SYMBOL("_ZTV" ARCHCOMPAT_DETAIL_MANGLED_TYPE "\\end")
          ARCHCOMPAT_DETAIL_HIDE_SYMBOL("_ZTI" ARCHCOMPAT_DETAIL_MANGLED_TYPE "\\end")
          ARCHCOMPAT_DETAIL_HIDE_SYMBOL("_ZTS" ARCHCOMPAT_DETAIL_MANGLED_TYPE "\\end")
          ".endr\n"
          ".endr\n"
          ARCHCOMPAT_DETAIL_HIDE_SYMBOL("_ZTVN10archcompat14every_revision12incompatibleE")
          :
          : "i"(sizeof ARCHCOMPAT_DETAIL_QUOTE(ARCHCOMPAT_DETAIL_NAMESPACE) - 1));
  // clang-format on
}

}  // namespace detail
ARCHCOMPAT_END

#endif
