# `cpack` makes a .deb and a tarball of all that is installed.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The archcompat project" CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_VENDOR archcompat)
set(CPACK_PACKAGE_DESCRIPTION "A command, a header-only C++ library and a CMake module, which share one set of rules.")
set(CPACK_PACKAGE_FILE_NAME "archcompat-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ${ARCHCOMPAT_BUILD_CLI})
set(CPACK_SOURCE_IGNORE_FILES "/\\.git" "${PROJECT_SOURCE_DIR}/build")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
