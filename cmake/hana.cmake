# archcompat::hana, for <archcompat/hana.hpp>. A project that doesn't use it needs no Boost.

find_path(ARCHCOMPAT_BOOST_INCLUDE_DIR boost/hana/version.hpp
  HINTS ${Boost_INCLUDE_DIRS} ${BOOST_ROOT} ENV BOOST_ROOT PATH_SUFFIXES include DOC "Boost's headers, for archcompat::hana")
mark_as_advanced(ARCHCOMPAT_BOOST_INCLUDE_DIR)

if(NOT TARGET archcompat::hana)
  add_library(archcompat::hana INTERFACE IMPORTED)
  # The project's own Boost goes first, even if it is found later.
  set_target_properties(archcompat::hana PROPERTIES
    INTERFACE_LINK_LIBRARIES "archcompat::archcompat;$<TARGET_NAME_IF_EXISTS:Boost::headers>")
  if(ARCHCOMPAT_BOOST_INCLUDE_DIR)
    set_target_properties(archcompat::hana PROPERTIES
      INTERFACE_INCLUDE_DIRECTORIES "$<$<NOT:$<TARGET_EXISTS:Boost::headers>>:${ARCHCOMPAT_BOOST_INCLUDE_DIR}>")
  endif()
endif()
if(ARCHCOMPAT_BOOST_INCLUDE_DIR OR TARGET Boost::headers)
  set(archcompat_hana_FOUND TRUE)
endif()
