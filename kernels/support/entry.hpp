// The functions by which the engine finds a build's subjects.
#pragma once

#define CUBTUNE_EXPORT_SUBJECT(function, Selector, load, unload)                                             \
    extern "C" __attribute__((visibility("default"))) const cubtune_subject *function() {                    \
        using namespace cubtune::support;                                                                    \
        static const cubtune_subject subject{load, unload, call_subject<Selector>};                          \
        return &subject;                                                                                     \
    }

#define CUBTUNE_EXPORT_CANDIDATE(Selector)                                                                   \
    CUBTUNE_EXPORT_SUBJECT(Selector##_subject, Selector, nullptr, nullptr)

#define CUBTUNE_EXPORT_DEFAULT CUBTUNE_EXPORT_SUBJECT(cubtune_get_subject, void, nullptr, nullptr)

#if defined(CUBTUNE_RUNTIME_POLICY)
CUBTUNE_EXPORT_SUBJECT(cubtune_get_subject, cubtune_candidate, load_candidate, unload_candidate)
#elif !defined(CUBTUNE_HAS_CANDIDATE)
CUBTUNE_EXPORT_DEFAULT
#endif
