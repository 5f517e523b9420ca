add_library(metamorph_annotations INTERFACE)
add_library(Metamorph::annotations ALIAS metamorph_annotations)
target_include_directories(metamorph_annotations SYSTEM
                           INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
